package org.jobverdict.cli.terminal;

import java.util.Locale;

/** Numbers as people read them. Something small is never rounded to nothing. */
public final class Figures {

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

  /** As advice writes it, which may stand on the same page. */
  public static String bytes(double bytes) {
    return org.jobverdict.rules.advice.Figures.bytes(bytes);
  }

  /** In its two largest units, such as "2 h 5 min". */
  public static String duration(long seconds) {
    return org.jobverdict.rules.advice.Figures.duration(seconds);
  }
}
