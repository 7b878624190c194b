package org.jobverdict.service.suggestions;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.suggestions.DueDays.Due;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Works off the due days, a slice at a time. The search takes no lock, so imports go on meanwhile;
 * a day that they change stays due, and is searched again.
 */
@Component
public class SuggestionSteps {
  private static final Logger LOG = LoggerFactory.getLogger(SuggestionSteps.class);

  private final Clusters clusters;
  private final RuleSets ruleSets;
  private final DueDays due;
  private final Search search;
  private final Findings findings;
  private final SuggestedIncidents incidents;

  SuggestionSteps(
      Clusters clusters,
      RuleSets ruleSets,
      DueDays due,
      Search search,
      Findings findings,
      SuggestedIncidents incidents) {
    this.clusters = clusters;
    this.ruleSets = ruleSets;
    this.due = due;
    this.search = search;
    this.findings = findings;
    this.incidents = incidents;
  }

  /** Searches one slice on each cluster that has any, and gives whether there was one. */
  public Mono<Boolean> takeSome() {
    return due.clustersWithWork()
        .flatMapIterable(names -> names)
        .concatMap(cluster -> takeSlice(cluster).thenReturn(cluster))
        .count()
        .map(count -> count > 0);
  }

  Mono<Void> takeSlice(String cluster) {
    return due.next(cluster, Search.SLICE_DAYS)
        .filter(slice -> !slice.isEmpty())
        .flatMap(slice -> take(cluster, slice));
  }

  private Mono<Void> take(String cluster, List<Due> slice) {
    List<LocalDate> days = slice.stream().map(Due::day).toList();
    return ruleSets
        .active()
        .flatMapMany(rules -> search.of(cluster, days, rules, UnaryOperator.identity()))
        .collectList()
        .flatMap(
            results ->
                clusters.locked(
                    cluster,
                    locked ->
                        findings
                            .between(cluster, days.get(0), days.get(days.size() - 1))
                            .flatMap(
                                stored ->
                                    due.settle(cluster, slice)
                                        .flatMap(
                                            waiting ->
                                                store(
                                                    cluster,
                                                    stored,
                                                    results.stream()
                                                        .filter(
                                                            each -> waiting.contains(each.day()))
                                                        .toList())))))
        .onErrorResume(
            fault -> !Outages.isOutage(fault),
            fault -> {
              LOG.error(
                  "The search for incidents on {} of cluster {} failed", days, cluster, fault);
              return clusters.locked(cluster, locked -> due.postpone(cluster, slice));
            });
  }

  private Mono<Void> store(String cluster, List<Finding> stored, List<Search.Result> results) {
    List<LocalDate> changed = new ArrayList<>();
    List<Finding> made = new ArrayList<>();
    Set<LocalDate> neighbours = new HashSet<>();
    for (Search.Result result : results) {
      LocalDate day = result.day();
      Set<Finding> before =
          stored.stream().filter(each -> each.day().equals(day)).collect(Collectors.toSet());
      Set<Finding> after = new HashSet<>(result.findings());
      if (before.equals(after)) {
        continue;
      }
      changed.add(day);
      made.addAll(after);
      if (differ(before, after, Finding::comesFromDayBefore)) {
        neighbours.add(day.minusDays(1));
      }
      if (differ(before, after, Finding::goesIntoNextDay)) {
        neighbours.add(day.plusDays(1));
      }
    }
    if (changed.isEmpty()) {
      return Mono.empty();
    }
    results.forEach(result -> neighbours.remove(result.day()));
    LocalDate first = changed.get(0).minusDays(1);
    LocalDate last = changed.get(changed.size() - 1).plusDays(1);
    return findings
        .replace(cluster, changed, made)
        .then(due.mark(cluster, neighbours))
        .then(findings.chainsThrough(cluster, first, last))
        .flatMap(
            chains ->
                incidents.agree(
                    cluster,
                    Day.start(first),
                    Day.end(last),
                    Trouble.among(chains, LocalDate.MIN)));
  }

  /**
   * An outage can outlast any window, so a change to a finding that passes midnight makes the day
   * on the other side due. That it only grew is no such change.
   */
  private static boolean differ(
      Set<Finding> before, Set<Finding> after, Predicate<Finding> passes) {
    return !beginnings(before, passes).equals(beginnings(after, passes));
  }

  private static Set<List<Object>> beginnings(Set<Finding> findings, Predicate<Finding> passes) {
    return findings.stream()
        .filter(passes)
        .map(each -> List.<Object>of(each.seen().rule(), each.seen().from(), each.seen().nodes()))
        .collect(Collectors.toSet());
  }
}
