package org.jobverdict.service.suggestions;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jobverdict.rules.verdict.Suggestion;

/** A suggestion that touches a day, as version {@code ruleSet} saw it from that day. */
record Finding(LocalDate day, String ruleSet, Suggestion seen) {
  boolean comesFromDayBefore() {
    return seen.from().isBefore(Day.start(day));
  }

  boolean goesIntoNextDay() {
    return !seen.to().isBefore(Day.end(day));
  }

  /** Its start, as far as its day is concerned. */
  Instant from() {
    return comesFromDayBefore() ? Day.start(day) : seen.from();
  }

  Instant to() {
    return goesIntoNextDay() ? Day.end(day) : seen.to();
  }

  /**
   * Whether a finding of the next day is the same trouble, and not one that merely lasts as long.
   */
  boolean goesOnAs(Finding next) {
    return goesIntoNextDay()
        && next.comesFromDayBefore()
        && seen.rule().equals(next.seen.rule())
        && !seen.from().isAfter(next.seen.lastBegan())
        && !next.seen.from().isAfter(seen.lastBegan())
        && meet(seen.nodes(), next.seen.nodes());
  }

  /** No nodes means all of them. */
  static boolean meet(List<String> some, Collection<String> others) {
    if (some.isEmpty() || others.isEmpty()) {
      return true;
    }
    Set<String> known = new HashSet<>(some);
    return others.stream().anyMatch(known::contains);
  }
}
