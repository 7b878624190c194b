package org.jobverdict.service.suggestions;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Days are in UTC, so that a change of a cluster's zone moves none. */
final class Day {
  private Day() {}

  static LocalDate of(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC);
  }

  static Instant start(LocalDate day) {
    return day.atStartOfDay(ZoneOffset.UTC).toInstant();
  }

  static Instant end(LocalDate day) {
    return start(day.plusDays(1));
  }
}
