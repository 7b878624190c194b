package org.jobverdict.service.sources;

/** A setting that cannot be used. The message is one sentence, which names the key. */
public final class SettingException extends RuntimeException {
  public SettingException(String key, String complaint) {
    super("A setting is wrong (" + key + "): " + complaint.replaceFirst("(?<![.?])$", "."));
  }
}
