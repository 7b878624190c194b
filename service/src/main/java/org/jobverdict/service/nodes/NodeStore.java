package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.service.clusters.Cluster;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Takes in snapshots and services' states, in any order and any number of times. */
@Component
public class NodeStore {
  private final Rosters rosters;
  private final Stretches stretches;
  private final Tracks tracks;
  private final Events events;
  private final RawSnapshots raw;
  private final OutageUpkeep outages;

  NodeStore(
      Rosters rosters,
      Stretches stretches,
      Tracks tracks,
      Events events,
      RawSnapshots raw,
      OutageUpkeep outages) {
    this.rosters = rosters;
    this.stretches = stretches;
    this.tracks = tracks;
    this.events = events;
    this.raw = raw;
    this.outages = outages;
  }

  /** Stores a snapshot, and gives its number. The caller holds the cluster's lock. */
  public Mono<Long> add(Cluster cluster, Delivery delivery) {
    return rosters
        .with(cluster.name(), Kind.NODE, delivery.nodes())
        .publishOn(Schedulers.parallel())
        .flatMap(
            roster ->
                (delivery.listsEvents()
                        ? addEvents(cluster.name(), roster, delivery)
                        : addStates(cluster.name(), roster, delivery))
                    .flatMap(changed -> outages.refresh(cluster, roster, delivery.span(), changed)))
        .then(raw.add(cluster.name(), delivery));
  }

  /** Gives the nodes that may have a new outage, or another reason for one, and when. */
  private Mono<Map<Integer, Span>> addStates(String cluster, Roster roster, Delivery delivery) {
    Map<Integer, NodeReport> reports = new TreeMap<>();
    delivery
        .snapshot()
        .nodes()
        .forEach(report -> reports.put(roster.number(report.node()), report));
    if (reports.isEmpty()) {
      return Mono.just(Map.of());
    }
    Span held = delivery.span();
    Map<Integer, Span> changed = new TreeMap<>();
    reports.forEach(
        (node, report) -> {
          if (report.state().unavailable()) {
            changed.put(node, held);
          }
        });
    return Flux.just(Track.CONDITION, Track.STATE, Track.PARTITIONS)
        .concatMap(track -> tracks.record(cluster, track, held.from(), told(track, reports)))
        .then(tracks.record(cluster, Track.REASON, held.from(), told(Track.REASON, reports)))
        .doOnNext(reasons -> reasons.forEach((node, span) -> changed.merge(node, span, Span::hull)))
        .then(stretches.add(cluster, Kind.NODE, held, Polls.bits(reports.keySet())))
        .then(
            delivery.snapshot().partial()
                ? Mono.empty()
                : stretches.add(cluster, Kind.COMPLETE, held))
        .thenReturn(changed);
  }

  private static Map<Integer, String> told(Track track, Map<Integer, NodeReport> reports) {
    Map<Integer, String> told = new HashMap<>();
    reports.forEach(
        (node, report) -> {
          String value = track.toldBy(report);
          if (value != null) {
            told.put(node, value);
          }
        });
    return told;
  }

  /** The new stretch may also bring to light events that an earlier list had outside its own. */
  private Mono<Map<Integer, Span>> addEvents(String cluster, Roster roster, Delivery delivery) {
    Span covered = delivery.span();
    Map<Integer, Span> changed = new TreeMap<>();
    for (NodeEvent event : delivery.snapshot().events()) {
      changed.merge(
          roster.number(event.node()),
          new Span(event.from().toEpochMilli(), Span.ALWAYS.to()).hull(covered),
          Span::hull);
    }
    return events
        .add(cluster, roster, delivery.snapshot().events(), covered.to())
        .then(covered.isEmpty() ? Mono.empty() : stretches.add(cluster, Kind.EVENTS, covered))
        .then(events.within(cluster, Columns.each(roster.all(), covered)))
        .doOnNext(found -> found.keySet().forEach(node -> changed.merge(node, covered, Span::hull)))
        .thenReturn(changed);
  }

  /** The values are those of {@link Track#SERVICE}, by name. The caller holds the lock. */
  Mono<Void> addServices(Cluster cluster, Instant at, Map<String, String> values) {
    Span held = Delivery.held(at);
    return rosters
        .with(cluster.name(), Kind.SERVICE, List.copyOf(values.keySet()))
        .flatMap(
            roster -> {
              Map<Integer, String> told = new HashMap<>();
              values.forEach((name, value) -> told.put(roster.number(name), value));
              return tracks
                  .record(cluster.name(), Track.SERVICE, held.from(), told)
                  .then(
                      stretches.add(cluster.name(), Kind.SERVICE, held, Polls.bits(told.keySet())));
            })
        // Even an unchanged report makes a state last longer, which a rule may be waiting for.
        .then(outages.tell(cluster, Set.of(), held));
  }
}
