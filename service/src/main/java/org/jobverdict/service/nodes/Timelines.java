package org.jobverdict.service.nodes;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jobverdict.facts.node.history.NodeTimeline;
import org.jobverdict.facts.node.history.Observation;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Steps;
import org.jobverdict.facts.node.history.Track;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Gathers what is known of nodes around a window of each. */
@Component
class Timelines {
  private final Stretches stretches;
  private final Tracks tracks;
  private final Events events;

  Timelines(Stretches stretches, Tracks tracks, Events events) {
    this.stretches = stretches;
    this.tracks = tracks;
    this.events = events;
  }

  /** With states and partitions. */
  Mono<IntFunction<NodeTimeline>> full(
      String cluster, Members members, Map<Integer, Span> windows) {
    return load(cluster, Track.STATE, members.observation(), members::partitionsOf, windows);
  }

  /** With just what outages need. */
  Mono<IntFunction<NodeTimeline>> conditions(String cluster, Map<Integer, Span> windows) {
    Span all = windows.values().stream().reduce(Span::hull).orElse(Span.ALWAYS);
    return stretches
        .observation(cluster, all)
        .flatMap(
            observation ->
                load(cluster, Track.CONDITION, observation, node -> Steps.NONE, windows));
  }

  private Mono<IntFunction<NodeTimeline>> load(
      String cluster,
      Track track,
      Observation observation,
      IntFunction<Steps> partitions,
      Map<Integer, Span> windows) {
    return Mono.zip(
            tracks.around(cluster, track, windows),
            tracks.around(cluster, Track.REASON, windows),
            observation.history().list().isEmpty()
                ? Mono.just(Map.<Integer, Collection<NodeTimeline.Event>>of())
                : events.within(cluster, windows))
        .publishOn(Schedulers.parallel())
        .map(
            found ->
                node ->
                    new NodeTimeline(
                        observation.snapshots().of(node),
                        observation.history(),
                        found.getT1().getOrDefault(node, Steps.NONE),
                        found.getT2().getOrDefault(node, Steps.NONE),
                        partitions.apply(node),
                        List.copyOf(found.getT3().getOrDefault(node, List.of()))));
  }
}
