package org.jobverdict.service.slurm;

import java.time.Instant;
import java.util.function.Supplier;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.remote.SourceFault;

/** What both clients have in common. */
final class Answers {
  /** Above this many jobs, one list of all costs the controller less than a call for each. */
  static final int ASKED_SINGLY = 8;

  private Answers() {}

  /** Turns a reader's complaint into a fault of the source. */
  static <T> T read(String from, String fix, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BadRecordException e) {
      throw new SourceFault(
          "The answer of " + from + " makes no sense " + SourceFault.quote(e.getMessage()), fix);
    }
  }

  /** Only a job id may become part of a command or an address. */
  static String checked(String key) {
    if (!Queued.isKey(key)) {
      throw new IllegalArgumentException(BadRecordException.quote(key) + " is not a job id");
    }
    return key;
  }

  /** Slurm's spelling of a Unix time, which no zone can shift. */
  static String time(Instant time) {
    return "uts" + Math.max(1_000_000, time.getEpochSecond());
  }
}
