package org.jobverdict.service.settings;

/** A setting that cannot be used. The message is one sentence, which names the key. */
public final class SettingException extends RuntimeException {
  private final String key;

  public SettingException(String key, String complaint) {
    super("A setting is wrong (" + key + "): " + complaint.replaceFirst("(?<![.?])$", "."));
    this.key = key;
  }

  public String key() {
    return key;
  }
}
