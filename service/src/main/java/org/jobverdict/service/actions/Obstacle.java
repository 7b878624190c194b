package org.jobverdict.service.actions;

import java.util.Locale;

/**
 * What stands in the way of a warning or a cancellation.
 *
 * @param detail a sentence, which the job's owner may read
 */
record Obstacle(Reason reason, String detail) {

  enum Reason {
    STOPPED,
    BREAKER,
    INCIDENT,
    EXCUSED,
    KEPT,
    MAIL,
    GRACE,
    STALE,
    WORKING,
    CAP,
    SLURM;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
