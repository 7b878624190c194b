package org.jobverdict.facts.node.history;

import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's observed time. A list of events names only the nodes that had one, so it is taken to
 * speak for every node that belonged to the cluster at the time. Not safe for several threads.
 */
public final class Observation {
  /** Leaves room for a site that reports its partitions one after another. */
  private static final long MARGIN = Duration.ofDays(1).toMillis();

  private final Coverage snapshots;
  private final Spans history;
  private final @Nullable Span complete;
  private final IdentityHashMap<Spans, Spans> withHistory = new IdentityHashMap<>();

  /**
   * Joins what snapshots and lists of events cover.
   *
   * @param complete the extent of the snapshots that were not partial; null if there are none
   */
  public Observation(Coverage snapshots, Spans history, @Nullable Span complete) {
    this.complete = complete;
    this.snapshots = snapshots;
    this.history = history;
  }

  public Coverage snapshots() {
    return snapshots;
  }

  public Spans history() {
    return history;
  }

  /** From the first observed time to the last; null if nothing was observed. */
  public @Nullable Span extent() {
    return Stream.concat(Stream.ofNullable(snapshots.extent()), history.list().stream())
        .reduce(Span::hull)
        .orElse(null);
  }

  /** When a node was observed, by a snapshot or through a list of events. */
  public Spans of(int node) {
    return withHistory.computeIfAbsent(
        snapshots.of(node),
        seen ->
            new Spans(
                Stream.concat(seen.list().stream(), history.within(life(node)).stream()).toList()));
  }

  /** When a node belonged to the cluster: always, unless snapshots show that it came or left. */
  public Span life(int node) {

    List<Span> seen = snapshots.of(node).list();
    if (complete == null || seen.isEmpty()) {
      return Span.ALWAYS;
    }
    Span own = seen.get(0).hull(seen.get(seen.size() - 1));
    return new Span(
        own.from() > complete.from() + MARGIN ? own.from() : Span.ALWAYS.from(),
        own.to() < complete.to() - MARGIN ? own.to() : Span.ALWAYS.to());
  }
}
