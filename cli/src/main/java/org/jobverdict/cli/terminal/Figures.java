package org.jobverdict.cli.terminal;

import java.util.List;
import java.util.Locale;

/** Numbers as people read them. Something small is never rounded to nothing. */
public final class Figures {
  private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

  private Figures() {}

  public static String whole(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Such as "1 job" or "2 jobs". */
  public static String count(long number, String noun) {
    return whole(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** With one decimal under 10, and none above. */
  public static String amount(double number) {
    if (number == 0) {
      return "0";
    }
    if (number < 0.05) {
      return "<0.1";
    }
    return String.format(Locale.ROOT, number < 9.95 ? "%.1f" : "%,.0f", number);
  }

  public static String percent(double percent) {
    return amount(percent) + " %";
  }

  public static String bytes(double bytes) {
    int unit = 0;
    double size = bytes;
    while (size >= 1024 && unit < BYTE_UNITS.size() - 1) {
      size /= 1024;
      unit++;
    }
    return amount(size) + " " + BYTE_UNITS.get(unit);
  }

  /** In its two largest units, such as "2 h 5 min". */
  public static String duration(long seconds) {
    if (seconds >= 86_400) {
      return pair(seconds / 86_400, " d", seconds / 3600 % 24, " h");
    }
    if (seconds >= 3600) {
      return pair(seconds / 3600, " h", seconds / 60 % 60, " min");
    }
    return seconds >= 60 ? pair(seconds / 60, " min", seconds % 60, " s") : seconds + " s";
  }

  private static String pair(long large, String largeUnit, long small, String smallUnit) {
    return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
  }
}
