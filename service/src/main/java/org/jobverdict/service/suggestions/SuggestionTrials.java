package org.jobverdict.service.suggestions;

import java.time.LocalDate;
import java.util.List;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.service.web.Period;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Tries any version's cluster rules on stored history, and changes nothing. */
@Component
public class SuggestionTrials {
  /** One is read while the other is searched. */
  private static final int SLICES_AT_ONCE = 2;

  private final DueDays due;
  private final Search search;
  private final Findings findings;

  SuggestionTrials(DueDays due, Search search, Findings findings) {
    this.due = due;
    this.search = search;
    this.findings = findings;
  }

  /** Adds to the trial the days that a period touches, which are those an evaluation would redo. */
  public Mono<Void> run(SuggestionTrial trial, String cluster, Period period, RuleSet rules) {
    return due.known(cluster, period)
        .collectList()
        .filter(days -> !days.isEmpty())
        .flatMap(
            days ->
                Flux.fromIterable(days)
                    .bufferUntilChanged(day -> Math.floorDiv(day.toEpochDay(), Search.SLICE_DAYS))
                    .flatMapSequential(
                        slice ->
                            search.of(
                                cluster, slice, rules, ending -> trial.amend(cluster, ending)),
                        SLICES_AT_ONCE)
                    .flatMapIterable(Search.Result::findings)
                    .collectList()
                    .flatMap(tried -> compare(trial, cluster, days, tried)));
  }

  private Mono<Void> compare(
      SuggestionTrial trial, String cluster, List<LocalDate> days, List<Finding> tried) {
    LocalDate first = days.get(0);
    return findings
        .between(cluster, first, days.get(days.size() - 1))
        .publishOn(Schedulers.parallel())
        .doOnNext(
            stored ->
                trial.compare(cluster, Trouble.among(stored, first), Trouble.among(tried, first)))
        .then();
  }
}
