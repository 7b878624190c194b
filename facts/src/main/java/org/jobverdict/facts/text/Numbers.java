package org.jobverdict.facts.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts and sizes as Slurm prints them. NaN stands for "not known". */
public final class Numbers {
  public static final double MEBIBYTE = 1024 * 1024;

  /** Far above any real count, and low enough that products of counts and times stay exact. */
  public static final int MAX_COUNT = 1_000_000_000;

  private static final double MAX_BYTES = 0x1p62;
  private static final int MAX_DIGITS = 18;
  private static final int LONGEST_BLANK = 15;
  private static final String UNITS = "KMGTPE";
  private static final Set<String> BLANKS =
      Set.of(
          "unknown",
          "none",
          "invalid",
          "unlimited",
          "partition_limit",
          "n/a",
          "na",
          "null",
          "nan",
          "-");

  // A comma before three digits could as well group thousands, so it is refused.
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,19}(?:\\.\\d{1,9}|,\\d{1,2})?) ?(?:([KMGTPE])(?:i?B)?|(B))?");

  private Numbers() {}

  /** Whether the text is empty or one of the words for "no value". */
  public static boolean blank(String text) {
    return text.isEmpty()
        || (text.length() <= LONGEST_BLANK
            && !isDigit(text.charAt(0))
            && BLANKS.contains(text.toLowerCase(Locale.ROOT)));
  }

  /** A count of cores, nodes or tasks; sacct shortens 2048 to "2K". */
  public static double count(String text) {
    double count = scaled(text, 1);
    if (text.endsWith(".000")) {
      throw BadRecordException.about(
          text, "may be thousands or a decimal; write it in digits alone");
    }
    if (count > MAX_COUNT
        || count < 0
        || (count % 1 > 0 && isDigit(text.charAt(text.length() - 1)))) {
      throw BadRecordException.about(text, "is not a whole number up to a billion");
    }
    return Math.rint(count);
  }

  /**
   * A size in bytes. Units are powers of 1024.
   *
   * @param bareUnit the bytes that a number without a unit counts
   */
  public static double size(String text, double bareUnit) {
    double bytes = scaled(text, bareUnit);
    if (bytes < 0 || bytes > MAX_BYTES) {
      throw BadRecordException.about(text, "is not a size such as 512M");
    }
    return Math.rint(bytes);
  }

  /** The number that a stretch of text spells in digits alone, or -1. */
  public static long digits(String text, int from, int to) {
    if (from >= to || to - from > MAX_DIGITS) {
      return -1;
    }
    long value = 0;
    for (int i = from; i < to; i++) {
      char c = text.charAt(i);
      if (!isDigit(c)) {
        return -1;
      }
      value = value * 10 + (c - '0');
    }
    return value;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Negative if the text is no number. */
  private static double scaled(String text, double bareUnit) {
    if (blank(text)) {
      return Double.NaN;
    }
    int unit = UNITS.indexOf(text.charAt(text.length() - 1));
    long whole = digits(text, 0, text.length() - (unit < 0 ? 0 : 1));
    if (whole >= 0) {
      return (double) whole * factor(unit, bareUnit);
    }
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      return -1;
    }
    unit = size.group(2) == null ? -1 : UNITS.indexOf(size.group(2).toUpperCase(Locale.ROOT));
    return Double.parseDouble(size.group(1).replace(',', '.'))
        * factor(unit, size.group(3) == null ? bareUnit : 1);
  }

  private static double factor(int unit, double bareUnit) {
    return unit < 0 ? bareUnit : Math.scalb(1.0, 10 * (unit + 1));
  }
}
