package org.jobverdict.facts.series.line;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The units of time that the two versions of InfluxDB's API can name. */
public final class Precision {
  private Precision() {}

  /** Null for an unknown word; nanoseconds for an empty one. */
  public static @Nullable TimeUnit of(String word) {
    return switch (word) {
      case "", "n", "ns" -> TimeUnit.NANOSECONDS;
      case "u", "us", "µ", "µs" -> TimeUnit.MICROSECONDS;
      case "ms" -> TimeUnit.MILLISECONDS;
      case "s" -> TimeUnit.SECONDS;
      case "m" -> TimeUnit.MINUTES;
      case "h" -> TimeUnit.HOURS;
      default -> null;
    };
  }
}
