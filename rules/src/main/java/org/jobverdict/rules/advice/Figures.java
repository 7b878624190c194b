package org.jobverdict.rules.advice;

/** Writes figures as a person would, and cheaply: every piece of advice comes through here. */
public final class Figures {
  private static final String[] BYTE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
  private static final long MINUTE = 60;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;

  /** Keeps a figure that is whole but for binary noise from being rounded up. */
  private static final double NOISE = 1e-9;

  private Figures() {}

  /** Such as "5.2 GiB". */
  public static String bytes(double bytes) {
    double value = bytes;
    int unit = 0;
    while (value >= 1023.5 && unit < BYTE_UNITS.length - 1) {
      value /= 1024;
      unit++;
    }
    return (value < 100 ? tenths(value) : Long.toString(Math.round(value)))
        + " "
        + BYTE_UNITS[unit];
  }

  /** A bound is rounded up, so that it stays true. */
  static String percent(double value, boolean bound) {
    if (value > 0 && value < 0.05) {
      return "under 0.1 %";
    }
    if (bound && value > 0) {
      return "at most " + brief(value < 10 ? ceil(value * 10) / 10.0 : (double) ceil(value)) + " %";
    }
    return brief(value) + " %";
  }

  /** Such as "1 core" or "1.3 cores". */
  public static String count(double value, String noun) {
    if (value > 0 && value < 0.095) {
      long hundredths = Math.round(value * 100);
      return (hundredths == 0 ? "under 0.01" : "0.0" + hundredths) + " " + noun + "s";
    }
    String number = value < 100 ? tenths(value) : Long.toString(Math.round(value));
    return number + " " + noun + (number.equals("1") ? "" : "s");
  }

  /** One decimal under 10, and none above. */
  static String brief(double value) {
    return Math.abs(value) < 10 ? tenths(value) : Long.toString(Math.round(value));
  }

  /** The two largest units, such as "2 h 5 min". */
  public static String duration(long seconds) {
    if (seconds >= DAY) {
      return pair(seconds / DAY, " d", seconds % DAY / HOUR, " h");
    }
    if (seconds >= HOUR) {
      return pair(seconds / HOUR, " h", seconds % HOUR / MINUTE, " min");
    }
    return seconds >= MINUTE
        ? pair(seconds / MINUTE, " min", seconds % MINUTE, " s")
        : seconds + " s";
  }

  /** For {@code --time}: rounded up to a step that grows with the time. */
  static String timeLimit(double seconds) {
    long step = seconds <= HOUR ? 5 * MINUTE : seconds <= 6 * HOUR ? 30 * MINUTE : HOUR;
    long tidy = Math.max(10 * MINUTE, ceil(seconds / (double) step) * step);
    return tidy / DAY + "-" + two(tidy % DAY / HOUR) + ":" + two(tidy % HOUR / MINUTE) + ":00";
  }

  /** For {@code --mem}: rounded up to a whole G. */
  static String memoryLimit(double bytes) {
    return Math.max(1, ceil(bytes / (1 << 30))) + "G";
  }

  static long ceil(double value) {
    return (long) Math.ceil(value - NOISE);
  }

  private static String tenths(double value) {
    long tenths = Math.round(Math.abs(value) * 10);
    String digits = tenths % 10 == 0 ? Long.toString(tenths / 10) : tenths / 10 + "." + tenths % 10;
    return value < 0 && tenths > 0 ? "-" + digits : digits;
  }

  private static String pair(long large, String largeUnit, long small, String smallUnit) {
    return small == 0 ? large + largeUnit : large + largeUnit + " " + small + smallUnit;
  }

  private static String two(long value) {
    return value < 10 ? "0" + value : Long.toString(value);
  }
}
