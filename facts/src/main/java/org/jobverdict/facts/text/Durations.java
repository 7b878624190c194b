package org.jobverdict.facts.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's durations, in seconds. NaN stands for "not known" and for "unlimited". */
public final class Durations {
  private static final int MAX_LEADING_DIGITS = 9;
  private static final Pattern CLOCK_TIME =
      Pattern.compile("(?i)(\\d{1,2})(:\\d\\d:\\d\\d) ?([AP])M");

  private Durations() {}

  /** {@code [D-]HH:MM:SS}, as sacct prints Elapsed and Timelimit. */
  public static double wallTime(String text) {
    if (text.indexOf(':') > 0
        && text.indexOf(':') == text.lastIndexOf(':')
        && text.indexOf('.') < 0) {
      // sacct never prints this form here, but a spreadsheet does, meaning hours and minutes.
      throw BadRecordException.about(text, "may be hours or minutes; write it as HH:MM:SS");
    }
    return cpuTime(text);
  }

  /** The same, or {@code MM:SS[.mmm]}, as sacct prints CPU times under an hour. */
  public static double cpuTime(String text) {
    if (Numbers.blank(text)) {
      return Double.NaN;
    }
    double seconds = parse(text);
    if (seconds < 0) {
      seconds = parseClockTime(text);
    }
    if (seconds < 0) {
      throw BadRecordException.about(text, "is not a duration such as 1-02:03:04");
    }
    return seconds;
  }

  /** A plain number of seconds or minutes, as in the Raw columns. */
  public static double raw(String text, int secondsPerUnit) {
    if (Numbers.blank(text)) {
      return Double.NaN;
    }
    long units = Numbers.digits(text, 0, text.length() - (text.endsWith(".0") ? 2 : 0));
    if (units < 0) {
      throw BadRecordException.about(text, "is not a whole number");
    }
    return (double) units * secondsPerUnit;
  }

  /** Negative if the text is no duration. */
  private static double parse(String text) {
    int point = Math.max(text.indexOf('.'), text.indexOf(','));
    int end = point < 0 ? text.length() : point;
    int dash = text.indexOf('-');
    int colon = text.indexOf(':');
    boolean hours = end - colon == 6 && text.charAt(colon + 3) == ':';
    if (colon < 0 || colon > MAX_LEADING_DIGITS + 3 || !(hours || (end - colon == 3 && dash < 0))) {
      return -1;
    }
    long days = dash < 0 ? 0 : Numbers.digits(text, 0, dash);
    long lead = Numbers.digits(text, dash + 1, colon);
    long minutes = hours ? Numbers.digits(text, colon + 1, colon + 3) : 0;
    long seconds = Numbers.digits(text, end - 2, end);
    long fraction = point < 0 ? 0 : Numbers.digits(text, point + 1, text.length());
    if ((days | lead | minutes | seconds | fraction) < 0 || minutes > 59 || seconds > 59) {
      return -1;
    }
    long whole = days * 86_400 + lead * (hours ? 3600 : 60) + minutes * 60 + seconds;
    return (double) whole
        + (point < 0 ? 0 : (double) fraction / Math.pow(10, text.length() - point - 1));
  }

  /** Spreadsheets take 00:05:00 for a time of day, and may save it as 12:05:00 AM. */
  private static double parseClockTime(String text) {
    Matcher time = CLOCK_TIME.matcher(text);
    if (!time.matches() || Integer.parseInt(time.group(1)) > 12) {
      return -1;
    }
    int hour =
        Integer.parseInt(time.group(1)) % 12 + (time.group(3).equalsIgnoreCase("P") ? 12 : 0);
    return parse(hour + time.group(2));
  }
}
