package org.jobverdict.facts.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** The ends of a period, as people give them in a flag or a request. */
public final class PeriodBounds {
  public static final Instant EARLIEST = Instant.parse("1900-01-01T00:00:00Z");
  public static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
  public static final String COMPLAINT =
      "is not a month, date or time such as 2026-03, 2026-03-02 or 2026-03-02T10:00:00Z";

  private PeriodBounds() {}

  /**
   * A time between {@link #EARLIEST} and {@link #LATEST}. A month at the end is included whole.
   *
   * @throws java.time.DateTimeException if the text is none
   */
  public static Instant parse(String text, ZoneId zone, boolean end) {
    Instant time = spelled(text, zone, end ? 1 : 0);
    return time.isBefore(EARLIEST) ? EARLIEST : time.isAfter(LATEST) ? LATEST : time;
  }

  private static Instant spelled(String text, ZoneId zone, int monthsOn) {
    if (text.matches("\\d{4}-\\d\\d")) {
      return YearMonth.parse(text).plusMonths(monthsOn).atDay(1).atStartOfDay(zone).toInstant();
    }
    if (text.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return LocalDate.parse(text).atStartOfDay(zone).toInstant();
    }
    // The plus of an offset arrives as a blank unless the client escaped it.
    String iso = text.replaceFirst("^(.{10}) ", "$1T").replace(' ', '+');
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from);
    return time instanceof LocalDateTime local
        ? local.atZone(zone).toInstant()
        : Instant.from(time);
  }
}
