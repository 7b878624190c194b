package org.jobverdict.service.stats;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.service.web.Period;

/**
 * A period in the pieces that are quickest to add up: its whole months, the whole days in UTC
 * before and after them, and the jobs of the hours that remain.
 */
public final class Pieces {
  private final Map<String, Object> values = new HashMap<>();

  private Pieces() {}

  /** Parameters for {@link #wholeDays} and {@link #oddHours}, of the part {@code name}. */
  public static Map<String, Object> ofDays(String name, Period period) {
    return new Pieces().days(name, period.start(), period.end()).values;
  }

  /** Parameters for {@link #sums}. */
  static Map<String, Object> of(Period period, ZoneId zone) {
    YearMonth first = YearMonth.from(period.start().minusNanos(1).atZone(zone)).plusMonths(1);
    YearMonth beyond = YearMonth.from(period.end().atZone(zone));
    boolean months = first.isBefore(beyond);
    Pieces pieces =
        new Pieces()
            .days("head", period.start(), months ? start(first, zone) : period.end())
            .days("tail", months ? start(beyond, zone) : period.end(), period.end());
    pieces.values.put("firstMonth", first.atDay(1));
    pieces.values.put("beyondMonth", beyond.atDay(1));
    return pieces.values;
  }

  /** A condition on the column {@code day}. */
  public static String wholeDays(String name) {
    return "day >= :%1$sFirstDay and day < :%1$sBeyondDay".formatted(name);
  }

  /** Two conditions on the table of jobs, each of which an index serves. */
  public static Stream<String> oddHours(String name) {
    return Stream.of(
            "listed_at >= :%1$sStart and listed_at < :%1$sDawn",
            "listed_at >= :%1$sDusk and listed_at < :%1$sEnd")
        .map(condition -> condition.formatted(name));
  }

  /** A table {@code sums} of {@code :cluster}, whose rows add up to each {@code name}'s figures. */
  static String sums(Kind kind) {
    String stored = "select name, %s from %s where %s";
    String jobs = "select coalesce(job.%s, ''), sums.* from %s where %s and %s";
    return Stream.of(
            Stream.of(
                stored.formatted(
                    Sums.COLUMNS, kind.months(), "month >= :firstMonth and month < :beyondMonth")),
            Stream.of("head", "tail")
                .map(part -> stored.formatted(Sums.COLUMNS, kind.days(), wholeDays(part))),
            Stream.concat(oddHours("head"), oddHours("tail"))
                .map(hours -> jobs.formatted(kind.column(), Sums.OF_JOBS, Sums.RAN, hours)))
        .flatMap(parts -> parts)
        .collect(joining(" union all ", "(", ") as sums"));
  }

  private Pieces days(String name, Instant start, Instant end) {
    Instant dawn = start.minusNanos(1).truncatedTo(ChronoUnit.DAYS).plus(1, ChronoUnit.DAYS);
    Instant dusk = end.truncatedTo(ChronoUnit.DAYS);
    if (dawn.isAfter(dusk)) {
      dawn = end;
      dusk = end;
    }
    values.put(name + "Start", start);
    values.put(name + "Dawn", dawn);
    values.put(name + "FirstDay", LocalDate.ofInstant(dawn, UTC));
    values.put(name + "BeyondDay", LocalDate.ofInstant(dusk, UTC));
    values.put(name + "Dusk", dusk);
    values.put(name + "End", end);
    return this;
  }

  private static Instant start(YearMonth month, ZoneId zone) {
    return month.atDay(1).atStartOfDay(zone).toInstant();
  }
}
