package org.jobverdict.service.nodes;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.history.NodeTimeline;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Spans;
import org.jobverdict.facts.node.history.Track;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Answers what state nodes were in. */
@Component
class NodeStates {
  private final Tracks tracks;
  private final Events events;
  private final Timelines timelines;

  NodeStates(Tracks tracks, Events events, Timelines timelines) {
    this.tracks = tracks;
    this.events = events;
    this.timelines = timelines;
  }

  /** The states, without reasons, of those nodes that have a known one at that time. */
  Mono<Map<Integer, NodeState>> at(
      String cluster, Members members, List<Integer> nodes, long time) {
    BitSet observed = members.observation().snapshots().at(time);
    List<Integer> seen = nodes.stream().filter(observed::get).toList();
    List<Integer> unseen = nodes.stream().filter(node -> !observed.get(node)).toList();
    Span moment = new Span(time, time + 1);
    Spans history = members.observation().history();
    Mono<Map<Integer, Collection<NodeTimeline.Event>>> recorded =
        unseen.isEmpty() || !history.contains(time)
            ? Mono.just(Map.of())
            : events.within(cluster, Columns.each(unseen, moment));
    return Mono.zip(tracks.values(cluster, Track.STATE, Tracks.times(seen, time)), recorded)
        .publishOn(Schedulers.parallel())
        .map(
            found -> {
              Map<String, NodeState> parsed = new HashMap<>();
              Map<Integer, NodeState> states = new HashMap<>();
              found
                  .getT1()
                  .forEach(
                      (node, value) ->
                          states.put(node, parsed.computeIfAbsent(value, Track::state)));
              found
                  .getT2()
                  .forEach(
                      (node, current) ->
                          states.put(node, Collections.max(current, NodeTimeline.GRAVITY).state()));
              return states;
            });
  }

  /** For each node, the whole interval in which a time lies. */
  Flux<NodeInterval> around(String cluster, Members members, List<Integer> nodes, long time) {
    Map<Integer, Span> windows = Columns.each(nodes, new Span(time, time + 1));
    return timelines
        .full(cluster, members, windows)
        .flatMapIterable(
            timeline ->
                nodes.stream()
                    .map(
                        node -> {
                          String name = members.roster().name(node);
                          NodeTimeline.Interval interval = timeline.apply(node).around(time);
                          return interval == null
                              ? NodeInterval.unknown(name, members.partitionsAt(node, time))
                              : NodeInterval.of(name, interval);
                        })
                    .toList());
  }

  /** A node's first intervals in a window, cut to it: at least that many, if there are so many. */
  Flux<NodeInterval> intervals(String cluster, Members members, int node, Span window, int least) {
    return tracks
        .holding(cluster, Track.STATE, node, window, least)
        .flatMap(
            part ->
                timelines
                    .full(cluster, members, Map.of(node, part))
                    .map(timeline -> timeline.apply(node).intervals(part)))
        .flatMapIterable(intervals -> intervals)
        .map(interval -> NodeInterval.of(members.roster().name(node), interval));
  }
}
