package org.jobverdict.service.suggestions;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.service.incidents.Incidents;
import org.jobverdict.service.nodes.NodeHistory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Runs cluster rules over days of stored history, and changes nothing. */
@Component
class Search {
  /** So many days in a row share one reading of the history, unless they have many jobs. */
  static final int SLICE_DAYS = 7;

  private static final int MANY_JOBS = 200_000;

  private final Endings endings;
  private final NodeHistory nodes;
  private final Incidents incidents;
  private final ObjectProvider<StallSource> stalls;

  record Result(LocalDate day, List<Finding> findings) {}

  Search(
      Endings endings, NodeHistory nodes, Incidents incidents, ObjectProvider<StallSource> stalls) {
    this.endings = endings;
    this.nodes = nodes;
    this.incidents = incidents;
    this.stalls = stalls;
  }

  /**
   * A result for each day.
   *
   * @param days in order, and within {@link #SLICE_DAYS}
   * @param amend applied to each stored ending
   */
  Flux<Result> of(
      String cluster, List<LocalDate> days, RuleSet rules, UnaryOperator<JobEnding> amend) {
    Duration window = rules.longestWindow();
    Instant from = Day.start(days.get(0)).minus(window);
    Instant to = Day.end(days.get(days.size() - 1)).plus(window);
    return (days.size() == 1 ? Mono.just(false) : endings.exceed(MANY_JOBS, cluster, from, to))
        .flatMapMany(
            many ->
                many
                    ? Flux.fromIterable(days)
                        .concatMap(day -> of(cluster, List.of(day), rules, amend))
                    : history(cluster, from, to, rules, amend)
                        .publishOn(Schedulers.boundedElastic())
                        .flatMapIterable(
                            history ->
                                days.stream().map(day -> search(day, history, rules)).toList()));
  }

  private Mono<ClusterHistory> history(
      String cluster, Instant from, Instant to, RuleSet rules, UnaryOperator<JobEnding> amend) {
    return outages(cluster, from, to, rules.longestWindow())
        .flatMap(
            outages ->
                Mono.zip(
                        nodes.partitions(cluster, from, to),
                        endings.of(cluster, from, to, rules).map(amend).collectList(),
                        Flux.fromStream(stalls::orderedStream)
                            .concatMap(source -> source.stalls(cluster, from, to))
                            .collectList(),
                        nodes.services(cluster, from, to).collectList(),
                        explaining(cluster, from, to, outages, rules.longestWindow()))
                    .map(
                        all ->
                            new ClusterHistory(
                                cluster,
                                all.getT1(),
                                outages,
                                all.getT2(),
                                all.getT3(),
                                all.getT4(),
                                all.getT5())));
  }

  /** Those of the period, and at least their companions. */
  private Mono<List<Outage>> outages(String cluster, Instant from, Instant to, Duration window) {
    return nodes
        .outages(cluster, from, to)
        .collectList()
        .flatMap(
            touching -> {
              Instant first = starts(touching, to).ceiling(Instant.MIN);
              return first == null || !first.minus(window).isBefore(from)
                  ? Mono.just(touching)
                  : nodes.outages(cluster, first.minus(window), to).collectList();
            });
  }

  /**
   * Those near the day, and those that began at about the same time as one that lasts into it.
   * Without these companions, the last node that is down after a mass failure would seem to be
   * alone.
   */
  private static List<Outage> withCompanions(List<Outage> all, LocalDate day, Duration window) {
    Instant dayStart = Day.start(day);
    NavigableSet<Instant> starts =
        starts(
            all.stream().filter(each -> !each.seenUntil().isBefore(dayStart)).toList(), dayStart);
    return all.stream()
        .filter(
            each ->
                touch(
                        each.from(),
                        each.seenUntil(),
                        dayStart.minus(window),
                        Day.end(day).plus(window))
                    || !starts
                        .subSet(each.from().minus(window), true, each.from().plus(window), true)
                        .isEmpty())
        .toList();
  }

  private static NavigableSet<Instant> starts(List<Outage> outages, Instant before) {
    return outages.stream()
        .filter(each -> each.startSeen() && each.from().isBefore(before))
        .map(Outage::from)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** An incident at any time of a long outage may explain it. */
  private Mono<List<IncidentNote>> explaining(
      String cluster, Instant from, Instant to, List<Outage> outages, Duration window) {
    Instant first =
        Stream.concat(Stream.of(from), outages.stream().map(Outage::from))
            .min(Comparator.naturalOrder())
            .orElseThrow();
    Instant last =
        Stream.concat(Stream.of(to), outages.stream().map(Outage::seenUntil))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    return incidents.confirmed(cluster, first.minus(window), last.plus(window)).collectList();
  }

  private static Result search(LocalDate day, ClusterHistory all, RuleSet rules) {
    Instant from = Day.start(day).minus(rules.longestWindow());
    Instant to = Day.end(day).plus(rules.longestWindow());
    ClusterHistory near =
        new ClusterHistory(
            all.cluster(),
            all.partitions(),
            withCompanions(all.outages(), day, rules.longestWindow()),
            all.endings().stream().filter(each -> touch(each.end(), each.end(), from, to)).toList(),
            all.stalls().stream().filter(each -> touch(each.from(), each.to(), from, to)).toList(),
            all.services().stream()
                .filter(each -> touch(each.from(), each.to(), from, to))
                .toList(),
            all.incidents());
    return new Result(
        day,
        rules.suggest(near).stream()
            .filter(
                each -> each.from().isBefore(Day.end(day)) && !each.to().isBefore(Day.start(day)))
            .map(each -> new Finding(day, rules.version(), each))
            .toList());
  }

  private static boolean touch(Instant start, Instant end, Instant from, Instant to) {
    return !start.isAfter(to) && !end.isBefore(from);
  }
}
