package org.jobverdict.sample;

import java.time.Instant;

/** Slurm's spelling of times and durations. */
final class SlurmText {
  private SlurmText() {}

  static String time(long epochSecond) {
    return Instant.ofEpochSecond(epochSecond).toString().substring(0, 19);
  }

  static String duration(long seconds) {
    String days = seconds >= 86_400 ? seconds / 86_400 + "-" : "";
    return days + two(seconds / 3600 % 24) + ":" + two(seconds / 60 % 60) + ":" + two(seconds % 60);
  }

  /** Under an hour, sacct gives CPU time with milliseconds. */
  static String cpuTime(double seconds) {
    long millis = Math.round(seconds * 1000);
    if (millis == 0 || millis >= 3_600_000) {
      return duration(millis / 1000);
    }
    String fraction = Long.toString(1000 + millis % 1000).substring(1);
    return two(millis / 60_000) + ":" + two(millis / 1000 % 60) + "." + fraction;
  }

  private static String two(long number) {
    return number < 10 ? "0" + number : Long.toString(number);
  }
}
