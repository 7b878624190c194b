package org.jobverdict.console.reports;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/** Whole days in the cluster's zone, both included. */
public record Days(LocalDate first, LocalDate last) {
  /**
   * The latest of the months that have jobs, and the one before, up to today. So an old dump shows
   * as much as a live cluster, and the first of a month as much as the last.
   */
  public static Days recent(Visit visit, List<YearMonth> months) {
    LocalDate today = LocalDate.ofInstant(visit.now(), visit.zone());
    YearMonth latest =
        months.stream()
            .filter(month -> !month.atDay(1).isAfter(today))
            .max(YearMonth::compareTo)
            .orElse(YearMonth.from(today));
    return new Days(latest.minusMonths(1).atDay(1), ObjectUtils.min(latest.atEndOfMonth(), today));
  }

  /** Those that the page's address names, with these for an end that it does not. */
  Days chosen(Visit visit) {
    LocalDate to = requireNonNullElse(date(visit, "last"), last);
    LocalDate from =
        requireNonNullElse(date(visit, "first"), first.isAfter(to) ? to.withDayOfMonth(1) : first);
    if (to.isBefore(from)) {
      throw Refusal.badRequest("The last day, " + to + ", lies before the first.");
    }
    return new Days(from, to);
  }

  private static @Nullable LocalDate date(Visit visit, String name) {
    String text = visit.query(name);
    if (text.isEmpty()) {
      return null;
    }
    Refusal bad =
        Refusal.badRequest(
            "The "
                + name
                + " day, "
                + BadRecordException.quote(text)
                + ", is not a date such as 2026-03-02.");
    if (!text.matches("\\d{4}-.*")) {
      throw bad;
    }
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw bad;
    }
  }

  long count() {
    return ChronoUnit.DAYS.between(first, last) + 1;
  }

  Instant end(Visit visit) {
    return last.plusDays(1).atStartOfDay(visit.zone()).toInstant();
  }

  /** As the API and the list of jobs take a period. */
  public Link period(Link link) {
    return link.with("from", first).with("to", last.plusDays(1));
  }

  /** As the reports take it. */
  public Link report(Link link) {
    return link.with("first", first).with("last", last);
  }

  public String words() {
    return first + " to " + last;
  }
}
