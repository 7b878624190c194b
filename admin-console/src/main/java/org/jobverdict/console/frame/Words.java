package org.jobverdict.console.frame;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.rules.advice.Figures;
import org.jspecify.annotations.Nullable;

/** Figures as people read them. What is not known is a dash, and never 0. */
public final class Words {
  public static final String UNKNOWN = "–";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
  private static final List<String> BYTES = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

  private Words() {}

  /** With one decimal under 10, unless it is whole. What is not 0 never reads 0. */
  public static String number(@Nullable Number number) {
    if (number == null || !Double.isFinite(number.doubleValue())) {
      return UNKNOWN;
    }
    double value = number.doubleValue();
    if (value > 0 && value < 0.05) {
      return "<0.1";
    }
    boolean whole = Math.abs(value) >= 9.95 || value == Math.rint(value);
    return String.format(Locale.ROOT, whole ? "%,.0f" : "%.1f", value);
  }

  /** What is not 100 never reads 100. */
  public static String percent(@Nullable Number percent) {
    if (percent == null || !Double.isFinite(percent.doubleValue())) {
      return UNKNOWN;
    }
    double value = percent.doubleValue();
    return (value >= 99.5 && value < 100
            ? Double.toString(Math.floor(value * 10) / 10)
            : number(value))
        + "\u00a0%";
  }

  /** Such as "1 job" or "2,400 jobs". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** In its two largest units, such as "2 h 5 min". */
  public static String duration(@Nullable Number seconds) {
    if (seconds == null) {
      return UNKNOWN;
    }
    // A number stays with its unit.
    return Figures.duration(Math.round(seconds.doubleValue())).replaceAll("(?<=\\d) ", "\u00a0");
  }

  public static String bytes(@Nullable Number bytes) {
    if (bytes == null) {
      return UNKNOWN;
    }
    double value = bytes.doubleValue();
    int unit = 0;
    for (; value >= 1024 && unit < BYTES.size() - 1; unit++) {
      value /= 1024;
    }
    return number(value) + "\u00a0" + BYTES.get(unit);
  }

  public static String time(@Nullable Instant time, ZoneId zone) {
    return time == null ? UNKNOWN : TIME.format(time.atZone(zone));
  }

  /** Such as "out of memory" for Slurm's OUT_OF_MEMORY. */
  public static String state(@Nullable JobState state) {
    return state == null ? UNKNOWN : state.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  public static String text(@Nullable String text) {
    return text == null || text.isEmpty() ? UNKNOWN : text;
  }
}
