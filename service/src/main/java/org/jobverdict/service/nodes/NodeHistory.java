package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.ServiceState;
import org.jobverdict.facts.node.history.NodeAccount;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Steps;
import org.jobverdict.facts.node.history.Track;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** What other features read of a cluster's nodes and services. Periods include both ends. */
@Component
public class NodeHistory {
  private final Rosters rosters;
  private final Stretches stretches;
  private final Tracks tracks;
  private final OutageRows outages;

  NodeHistory(Rosters rosters, Stretches stretches, Tracks tracks, OutageRows outages) {
    this.rosters = rosters;
    this.stretches = stretches;
    this.tracks = tracks;
    this.outages = outages;
  }

  /** Those that touch the period, uncut, by start and node. */
  public Flux<Outage> outages(String cluster, Instant from, Instant to) {
    return named(cluster, outages.touching(cluster, Span.of(from, to)));
  }

  /**
   * The outages that began in the period and may have cost a job. A node that was draining well
   * before became unavailable because its last job ended, and not the other way round.
   */
  public Flux<Outage> suddenOutages(String cluster, Instant from, Instant to) {
    return named(cluster, outages.sudden(cluster, Span.of(from, to), Correlation.OUTAGE_MARGIN));
  }

  private Flux<Outage> named(String cluster, Flux<OutageRows.Stored> stored) {
    return stored
        .collectList()
        .filter(found -> !found.isEmpty())
        .flatMapMany(
            found ->
                rosters.of(cluster, Kind.NODE).flatMapIterable(roster -> named(roster, found)));
  }

  private static List<Outage> named(Roster roster, List<OutageRows.Stored> found) {
    return found.stream()
        .map(each -> each.downtime().of(roster.name(each.node())))
        .sorted(Comparator.comparing(Outage::from).thenComparing(Outage::node))
        .toList();
  }

  /** Of every node that was ever reported. */
  public Mono<Set<String>> names(String cluster) {
    return rosters.of(cluster, Kind.NODE).map(roster -> new HashSet<>(roster.names()));
  }

  /** The nodes that each partition had at some time of the period, by name. */
  public Mono<Map<String, List<String>>> partitions(String cluster, Instant from, Instant to) {
    Span period = Span.of(from, to.plusMillis(1));
    return members(cluster, null)
        .map(
            members -> {
              Map<String, List<String>> partitions = new TreeMap<>();
              for (NodeAccount node : members.accounts(Map.of())) {
                node.byPartition(period.and(node.life()))
                    .keySet()
                    .forEach(
                        partition ->
                            partitions
                                .computeIfAbsent(partition, key -> new ArrayList<>())
                                .add(node.name()));
              }
              return partitions;
            });
  }

  /** The states that touch the period, uncut, by name and start. */
  public Flux<ServiceState> services(String cluster, Instant from, Instant to) {
    return rosters
        .of(cluster, Kind.SERVICE)
        .flatMapMany(
            roster ->
                services(
                    cluster, roster, roster.all(), Span.of(from.minusMillis(1), to.plusMillis(1))));
  }

  /** The states that share time with a window, uncut. */
  Flux<ServiceState> services(String cluster, Roster roster, List<Integer> services, Span window) {
    if (services.isEmpty()) {
      return Flux.empty();
    }
    return Mono.zip(
            stretches.touching(cluster, Kind.SERVICE, Span.ALWAYS),
            tracks.around(cluster, Track.SERVICE, Columns.each(services, window)))
        .publishOn(Schedulers.parallel())
        .flatMapIterable(
            found -> {
              List<ServiceState> states = new ArrayList<>();
              for (int service : services) {
                Steps steps = found.getT2().getOrDefault(service, Steps.NONE);
                found.getT1().of(service).list().stream()
                    .flatMap(seen -> steps.cut(seen).stream())
                    .filter(span -> !span.and(window).isEmpty())
                    .forEach(
                        span ->
                            states.add(
                                Track.service(roster.name(service), steps.at(span.from()), span)));
              }
              return states;
            });
  }

  /**
   * The nodes of a host list, or all for null, with their observed time and partitions.
   *
   * @throws Refusal if the list is malformed, or none of it is known
   */
  public Mono<Members> members(String cluster, @Nullable String hostList) {
    return Mono.zip(
            rosters.of(cluster, Kind.NODE),
            stretches.observation(cluster, Span.ALWAYS),
            tracks.partitions(cluster))
        .publishOn(Schedulers.parallel())
        .map(
            found ->
                new Members(
                    found.getT1(), found.getT1().select(hostList), found.getT2(), found.getT3()));
  }

  /** The members by name, each with its outages that touch a period. No state is read for this. */
  public Mono<List<NodeAccount>> accounts(String cluster, Members members, Span period) {
    return (members.everyNode()
            ? outages.touching(cluster, period)
            : outages.touching(cluster, Columns.each(members.numbers(), period)))
        .collectMultimap(OutageRows.Stored::node, OutageRows.Stored::downtime)
        .publishOn(Schedulers.parallel())
        .map(members::accounts);
  }
}
