package org.jobverdict.service.settings;

import java.time.Duration;

/** Checks for the constructors of settings. */
public final class Requirements {
  private Requirements() {}

  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  /** For the wait for another server's answer. */
  public static void requireTimeout(Duration timeout) {
    require(
        timeout.toMillis() >= 100 && timeout.toSeconds() <= 600,
        "timeout must be from 100ms to 10m");
  }
}
