package org.jobverdict.service.web;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time, open at either end where that is null.
 *
 * @param from included
 * @param to not included
 */
public record Period(@Nullable Instant from, @Nullable Instant to) {
  public static final String PARAMETERS = "from to";

  private static final Instant EARLIEST = Instant.parse("1900-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

  /** From the parameters {@code from} and {@code to}. A month as {@code to} is included whole. */
  public static Period of(Query query, ZoneId zone) {
    Period period = new Period(time(query, "from", zone, 0), time(query, "to", zone, 1));
    if (period.end().isBefore(period.start())) {
      throw Refusal.badRequest("to lies before from.");
    }
    return period;
  }

  /** One parameter as a point in time; null if it is absent. */
  public static @Nullable Instant time(Query query, String name, ZoneId zone) {
    return time(query, name, zone, 0);
  }

  private static @Nullable Instant time(Query query, String name, ZoneId zone, int monthsOn) {
    String text = query.text(name);
    if (text == null) {
      return null;
    }
    try {
      Instant time = parse(text, zone, monthsOn);
      return time.isBefore(EARLIEST) ? EARLIEST : time.isAfter(LATEST) ? LATEST : time;
    } catch (DateTimeException e) {
      throw Query.bad(
          name,
          text,
          "is not a month, date or time such as 2026-03, 2026-03-02 or 2026-03-02T10:00:00Z");
    }
  }

  private static Instant parse(String text, ZoneId zone, int monthsOn) {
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

  /** {@code from}, or a time before all data. */
  public Instant start() {
    return Objects.requireNonNullElse(from, EARLIEST);
  }

  /** {@code to}, or a time after all data. */
  public Instant end() {
    return Objects.requireNonNullElse(to, LATEST);
  }
}
