package org.jobverdict.facts.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Points in time, as sacct prints them and spreadsheets save them. One instance reads one input.
 */
public final class Times {
  /** The year 2286. Also keeps Unix times in milliseconds from being taken for seconds. */
  public static final long LATEST_SECOND = 9_999_999_999L;

  /** 1973. A smaller number is more likely a spreadsheet's day count, or a date as 20260504. */
  private static final long EARLIEST_SECOND = 100_000_000L;

  private static final int ISO_LENGTH = 19;
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final Pattern SLASHED =
      Pattern.compile(
          "(?<![\\w/.-])(\\d{1,2})[/-](\\d{1,2})[/-](?:\\d{4}|\\d\\d),? \\d{1,2}:\\d\\d");
  private static final Pattern DATE_AND_TIME =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
              + "(?<a>\\d{1,4}|[a-z]{3,9})(?<mark>[-/. ]) ?(?<b>\\d{1,2}|[a-z]{3,9})[-/., ] ?(?<c>\\d{1,4})"
              + "(?:T|,? {1,2}|-)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,]\\d{1,9})?)?"
              + "(?:\\h?(?<half>[AP])M)? ?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?");

  private final ZoneId zone;
  private final boolean learns;
  private @Nullable DateOrder order;

  public Times(ReadOptions options) {
    this(options.zone(), options.dateOrder(), true);
  }

  private Times(ZoneId zone, @Nullable DateOrder order, boolean learns) {
    this.zone = zone;
    this.order = order;
    this.learns = learns;
  }

  /** A copy that refuses any date which this one could read only after learning more. */
  public Times frozen() {
    return new Times(zone, order, false);
  }

  /** Looks ahead for a date that shows whether the input puts the day or the month first. */
  public void learnOrderFrom(String sample) {
    Matcher date = SLASHED.matcher(sample);
    while (order == null && date.find()) {
      order = orderShownBy(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)));
    }
  }

  /** Null for "Unknown", "None" and the like. In a repeated hour, the first one is meant. */
  public @Nullable Instant parse(String text) {
    if (Numbers.blank(text) || text.equals("0")) {
      return null;
    }
    long number = Numbers.digits(text, 0, text.length());
    try {
      Instant time = number >= 0 ? Instant.ofEpochSecond(number) : parseSpelled(text);
      if (time.getEpochSecond() > LATEST_SECOND || (number >= 0 && number < EARLIEST_SECOND)) {
        throw notATime(text);
      }
      // Some tools spell the time 0 out.
      return time.getEpochSecond() < EARLIEST_SECOND ? null : time;
    } catch (DateTimeException | NumberFormatException e) {
      throw notATime(text);
    }
  }

  private Instant parseSpelled(String text) {
    if (isIso(text)) {
      return LocalDateTime.of(
              field(text, 0, 4),
              field(text, 5, 7),
              field(text, 8, 10),
              field(text, 11, 13),
              field(text, 14, 16),
              field(text, 17, 19))
          .atZone(zone)
          .toInstant();
    }
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (!parts.matches()) {
      throw notATime(text);
    }
    return date(parts).atTime(time(parts)).atZone(zone(parts.group("zone"))).toInstant();
  }

  private static boolean isIso(String text) {
    return text.length() == ISO_LENGTH
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && text.charAt(10) == 'T'
        && text.charAt(13) == ':'
        && text.charAt(16) == ':';
  }

  private static int field(String text, int from, int to) {
    long digits = Numbers.digits(text, from, to);
    return digits >= 0 ? (int) digits : Integer.parseUnsignedInt(text, from, to, 10);
  }

  private LocalDate date(Matcher parts) {
    String a = parts.group("a");
    String b = parts.group("b");
    int c = Integer.parseInt(parts.group("c"));
    int year = c < 100 ? 2000 + c : c;
    if (!Numbers.isDigit(a.charAt(0))) {
      return LocalDate.of(year, month(a), Integer.parseInt(b));
    }
    int first = Integer.parseInt(a);
    if (a.length() == 4) {
      return LocalDate.of(first, month(b), c);
    }
    boolean dayFirst =
        !Numbers.isDigit(b.charAt(0))
            || parts.group("mark").equals(".")
            || order(first, month(b), parts.group()) == DateOrder.DMY;
    return dayFirst ? LocalDate.of(year, month(b), first) : LocalDate.of(year, first, month(b));
  }

  private DateOrder order(int first, int second, String text) {
    if (order == null && learns) {
      order = orderShownBy(first, second);
    }
    if (order == null && first != second) {
      throw BadRecordException.about(
          text, "may have the day or the month first; give --date-order dmy or mdy");
    }
    return order == null ? DateOrder.DMY : order;
  }

  private static @Nullable DateOrder orderShownBy(int first, int second) {
    if ((first > 12) == (second > 12)) {
      return null;
    }
    return first > 12 ? DateOrder.DMY : DateOrder.MDY;
  }

  private static int month(String text) {
    return Numbers.isDigit(text.charAt(0))
        ? Integer.parseInt(text)
        : MONTHS.indexOf(text.substring(0, 3).toLowerCase(Locale.ROOT)) + 1;
  }

  private static LocalTime time(Matcher parts) {
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }
    String second = parts.group("second");
    return LocalTime.of(
        hour,
        Integer.parseInt(parts.group("minute")),
        second == null ? 0 : Integer.parseInt(second));
  }

  private ZoneId zone(@Nullable String own) {
    if (own == null) {
      return zone;
    }
    return Character.isLetter(own.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(own);
  }

  private static BadRecordException notATime(String text) {
    return BadRecordException.about(
        text, "is not a date and time such as 2026-05-04T10:00:00, nor a Unix time");
  }
}
