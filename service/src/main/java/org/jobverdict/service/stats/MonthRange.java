package org.jobverdict.service.stats;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.regex.Pattern;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;

/** Whole calendar months, both ends included. */
record MonthRange(YearMonth first, YearMonth last) {
  static final String CONDITION = "month between :first and :last";

  private static final Pattern MONTH = Pattern.compile("(19|2\\d)\\d\\d-(0[1-9]|1[0-2])");

  /** The months that the period touches. */
  static MonthRange of(Period period, ZoneId zone) {
    return new MonthRange(
        YearMonth.from(period.start().atZone(zone)),
        YearMonth.from(period.end().minusNanos(1).atZone(zone)));
  }

  static MonthRange of(YearMonth month) {
    return new MonthRange(month, month);
  }

  /** The month in a path. */
  static YearMonth parse(String text) {
    if (!MONTH.matcher(text).matches()) {
      throw Query.bad("month", text, "is not a month such as 2026-03");
    }
    return YearMonth.parse(text);
  }

  /** The values for {@link #CONDITION}. */
  Map<String, LocalDate> months() {
    return Map.of("first", first.atDay(1), "last", last.atDay(1));
  }

  /**
   * Values for {@link Sums#ENDED} that span the months in any zone, so that an index can be used.
   */
  Map<String, Object> span() {
    return Map.of(
        "start", first.atDay(1).atStartOfDay().toInstant(ZoneOffset.MAX),
        "end", last.plusMonths(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.MIN));
  }
}
