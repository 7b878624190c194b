package org.jobverdict.facts.node.history;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.jobverdict.facts.node.NodeState;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one node around some window. Events count only where no snapshot observed.
 *
 * @param observed by snapshots
 * @param history what lists of events cover; there a node without an event was available
 * @param states {@link Track#STATE}, or {@link Track#CONDITION} where only outages are wanted
 */
public record NodeTimeline(
    Spans observed,
    Spans history,
    Steps states,
    Steps reasons,
    Steps partitions,
    List<Event> events) {

  /** Of events that overlap, the greatest counts. */
  public static final Comparator<Event> GRAVITY =
      Comparator.comparing(Event::state, Track.GRAVITY)
          .thenComparing(event -> requireNonNullElse(event.state().reason(), ""));

  /** A stretch from Slurm's list of events. */
  public record Event(Span span, NodeState state) {}

  /** A stretch of one state, reason and list of partitions. */
  public record Interval(Span span, NodeState state, List<String> partitions, boolean fromEvents) {
    private Interval over(Span other) {
      return new Interval(other, state, partitions, fromEvents);
    }
  }

  /** In order, and cut to the window. Where no state is known, there is none. */
  public List<Interval> intervals(Span window) {
    List<Interval> intervals = new ArrayList<>();
    PriorityQueue<Event> coming =
        new PriorityQueue<>(Comparator.comparingLong(event -> event.span().from()));
    coming.addAll(events);
    PriorityQueue<Event> begun = new PriorityQueue<>(GRAVITY.reversed());
    long from = window.from();
    for (long to : cuts(window)) {
      while (!coming.isEmpty() && coming.element().span().from() <= from) {
        begun.add(coming.remove());
      }
      while (!begun.isEmpty() && begun.element().span().to() <= from) {
        begun.remove();
      }
      Interval piece = piece(new Span(from, to), begun.peek());
      if (piece != null) {
        append(intervals, piece);
      }
      from = to;
    }
    return intervals;
  }

  /** The interval in which a time lies; null if no state is known then. */
  public @Nullable Interval around(long time) {
    return intervals(Span.ALWAYS).stream()
        .filter(interval -> interval.span().contains(time))
        .findFirst()
        .orElse(null);
  }

  /** The outages in a window, which must not cut through one. */
  public List<Downtime> downtimes(Span window) {
    List<Downtime> downtimes = new ArrayList<>();
    List<Interval> run = new ArrayList<>();
    for (Interval interval : intervals(window)) {
      if (!interval.state().unavailable()) {
        continue;
      }
      if (!run.isEmpty() && run.get(run.size() - 1).span().to() < interval.span().from()) {
        downtimes.add(downtime(run));
        run.clear();
      }
      run.add(interval);
    }
    if (!run.isEmpty()) {
      downtimes.add(downtime(run));
    }
    return downtimes;
  }

  private Downtime downtime(List<Interval> run) {
    // A node is often seen down before anyone has typed why.
    String reason =
        run.stream()
            .map(each -> each.state().reason())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    List<Downtime.Spell> spells = new ArrayList<>();
    for (Interval interval : run) {
      reason = interval.state().reason() == null ? reason : interval.state().reason();
      boolean maintenance = interval.state().maintenance();
      Span span = interval.span();
      int last = spells.size() - 1;
      if (last >= 0
          && spells.get(last).maintenance() == maintenance
          && Objects.equals(spells.get(last).reason(), reason)) {
        span = span.hull(spells.remove(last).span());
      }
      spells.add(new Downtime.Spell(span, maintenance, reason));
    }
    Interval last = run.get(run.size() - 1);
    long end = last.span().to();
    boolean ended = known(end);
    long start = run.get(0).span().from();
    // An event states its own start, even if it is the first thing known of the cluster.
    boolean stated =
        run.get(0).fromEvents() && events.stream().anyMatch(event -> event.span().from() == start);
    return new Downtime(
        spells,
        stated || known(start - 1),
        ended,
        ended || last.fromEvents() ? end : end - Coverage.HOLD);
  }

  private boolean known(long time) {
    return observed.contains(time) || history.contains(time);
  }

  private @Nullable Interval piece(Span span, @Nullable Event event) {
    long time = span.from();
    List<String> members = Track.partitions(partitions.nearest(time));
    if (observed.contains(time)) {
      String reason = reasons.at(time);
      return new Interval(
          span,
          Track.state(states.at(time)).withReason(reason.isEmpty() ? null : reason),
          members,
          false);
    }
    return event != null && history.contains(time)
        ? new Interval(span, event.state(), members, true)
        : null;
  }

  /** The ends of the pieces of a window within which nothing changes. */
  private NavigableSet<Long> cuts(Span window) {
    NavigableSet<Long> cuts = new TreeSet<>();
    if (window.isEmpty()) {
      return cuts;
    }
    List<Span> spans = new ArrayList<>(observed.within(window));
    spans.addAll(history.within(window));
    events.forEach(event -> spans.add(event.span()));
    List.of(states, reasons, partitions).forEach(steps -> spans.addAll(steps.cut(window)));
    for (Span span : spans) {
      cuts.add(span.from());
      cuts.add(span.to());
    }
    return cuts.subSet(window.from(), false, window.to(), true);
  }

  private static void append(List<Interval> intervals, Interval piece) {
    Interval last = intervals.isEmpty() ? null : intervals.get(intervals.size() - 1);
    if (last != null
        && last.span().to() == piece.span().from()
        && last.over(piece.span()).equals(piece)) {
      intervals.set(intervals.size() - 1, last.over(last.span().hull(piece.span())));
    } else {
      intervals.add(piece);
    }
  }
}
