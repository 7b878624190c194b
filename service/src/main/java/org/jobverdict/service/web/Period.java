package org.jobverdict.service.web;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jobverdict.facts.text.PeriodBounds;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time, open at either end where that is null.
 *
 * @param from included
 * @param to not included
 */
public record Period(@Nullable Instant from, @Nullable Instant to) {
  public static final String PARAMETERS = "from to";

  /** From the parameters {@code from} and {@code to}. A month as {@code to} is included whole. */
  public static Period of(Query query, ZoneId zone) {
    Period period = new Period(time(query, "from", zone, false), time(query, "to", zone, true));
    if (period.end().isBefore(period.start())) {
      throw Refusal.badRequest("to lies before from.");
    }
    return period;
  }

  /** One parameter as a point in time; null if it is absent. */
  public static @Nullable Instant time(Query query, String name, ZoneId zone) {
    return time(query, name, zone, false);
  }

  private static @Nullable Instant time(Query query, String name, ZoneId zone, boolean end) {
    String text = query.text(name);
    if (text == null) {
      return null;
    }
    try {
      return PeriodBounds.parse(text, zone, end);
    } catch (DateTimeException e) {
      throw Query.bad(name, text, PeriodBounds.COMPLAINT);
    }
  }

  /** {@code from}, or a time before all data. */
  public Instant start() {
    return Objects.requireNonNullElse(from, PeriodBounds.EARLIEST);
  }

  /** {@code to}, or a time after all data. */
  public Instant end() {
    return Objects.requireNonNullElse(to, PeriodBounds.LATEST);
  }
}
