package org.jobverdict.service.nodes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.history.Downtime;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.nodes.OutageRows.Stored;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Derives outages again where the facts have changed, and tells the listeners what moved. */
@Component
class OutageUpkeep {
  private final OutageRows rows;
  private final Timelines timelines;
  private final ObjectProvider<NodeListener> listeners;

  OutageUpkeep(OutageRows rows, Timelines timelines, ObjectProvider<NodeListener> listeners) {
    this.rows = rows;
    this.timelines = timelines;
    this.listeners = listeners;
  }

  /**
   * Brings outages up to date after a write.
   *
   * @param observed the time that was observed anew, which may move any outage that touches it
   * @param changed for some nodes, a further time in which anything may have changed
   */
  Mono<Void> refresh(Cluster cluster, Roster roster, Span observed, Map<Integer, Span> changed) {
    return rows.touching(cluster.name(), observed)
        .<Map<Integer, Span>>collect(
            () -> new TreeMap<>(changed),
            (windows, each) -> windows.merge(each.node(), observed, Span::hull))
        .filter(windows -> !windows.isEmpty())
        .flatMap(
            windows ->
                rows.touching(cluster.name(), windows)
                    .collectList()
                    .flatMap(old -> derive(cluster, roster, windows, old)));
  }

  private Mono<Void> derive(
      Cluster cluster, Roster roster, Map<Integer, Span> windows, List<Stored> old) {
    old.forEach(each -> windows.merge(each.node(), each.downtime().span(), Span::hull));
    return timelines
        .conditions(cluster.name(), windows)
        .flatMap(
            timeline -> {
              List<Stored> derived = new ArrayList<>();
              windows.forEach(
                  (node, window) ->
                      timeline
                          .apply(node)
                          .downtimes(window)
                          .forEach(each -> derived.add(new Stored(node, each))));
              List<Stored> gone = without(old, derived);
              List<Stored> made = without(derived, old);
              return rows.delete(cluster.name(), gone)
                  .then(rows.insert(cluster.name(), made))
                  .then(Mono.defer(() -> tell(cluster, roster, gone, made)));
            });
  }

  private static List<Stored> without(List<Stored> all, List<Stored> others) {
    Set<Stored> known = new HashSet<>(others);
    return all.stream().filter(each -> !known.contains(each)).toList();
  }

  /** An outage that only grew or ended is news from where it was last seen, not from its start. */
  private Mono<Void> tell(Cluster cluster, Roster roster, List<Stored> gone, List<Stored> made) {
    Map<Outage, Downtime> unmatched = new HashMap<>();
    gone.forEach(each -> unmatched.put(beginning(roster, each), each.downtime()));
    List<Span> spans = new ArrayList<>();
    for (Stored each : made) {
      Downtime now = each.downtime();
      Downtime before = unmatched.remove(beginning(roster, each));
      spans.add(
          before == null
              ? seen(now)
              : new Span(
                  Math.min(before.seenUntil(), now.seenUntil()),
                  Math.max(before.seenUntil(), now.seenUntil())));
    }
    unmatched.values().forEach(each -> spans.add(seen(each)));
    Set<String> nodes = new TreeSet<>();
    Stream.concat(gone.stream(), made.stream())
        .forEach(each -> nodes.add(roster.name(each.node())));
    return Mono.justOrEmpty(spans.stream().reduce(Span::hull))
        .flatMap(span -> tell(cluster, nodes, span));
  }

  Mono<Void> tell(Cluster cluster, Set<String> nodes, Span span) {
    return Flux.fromStream(listeners::orderedStream)
        .concatMap(listener -> listener.changed(cluster, nodes, span.start(), span.end()))
        .then();
  }

  private static Span seen(Downtime downtime) {
    return new Span(downtime.span().from(), downtime.seenUntil());
  }

  private static Outage beginning(Roster roster, Stored stored) {
    Outage whole = stored.downtime().of(roster.name(stored.node()));
    return new Outage(
        whole.node(),
        whole.from(),
        null,
        whole.from(),
        whole.maintenance(),
        whole.startSeen(),
        whole.reason());
  }
}
