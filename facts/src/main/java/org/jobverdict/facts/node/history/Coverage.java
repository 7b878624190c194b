package org.jobverdict.facts.node.history;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes were observed when. Polls that name the same nodes without a gap make one stretch,
 * however many they are. Not safe for several threads.
 */
public final class Coverage {
  /** How long a snapshot holds at most, in milliseconds. */
  public static final long HOLD = Duration.ofHours(2).toMillis();

  private final List<Stretch> stretches;
  private final Map<BitSet, List<Span>> bySet = new HashMap<>();
  private final Map<BitSet, Spans> byMembership = new HashMap<>();

  /** The nodes are given by their numbers. */
  public record Stretch(Span span, BitSet nodes) {}

  /** The stretches are in order, and do not overlap. */
  public Coverage(List<Stretch> stretches) {
    this.stretches = List.copyOf(stretches);
    for (Stretch stretch : stretches) {
      bySet.computeIfAbsent(stretch.nodes(), set -> new ArrayList<>()).add(stretch.span());
    }
  }

  public List<Stretch> stretches() {
    return stretches;
  }

  /** From the first observed time to the last; null if nothing was observed. */
  public @Nullable Span extent() {
    return stretches.isEmpty()
        ? null
        : stretches.get(0).span().hull(stretches.get(stretches.size() - 1).span());
  }

  /** The nodes that were observed at a time. */
  public BitSet at(long time) {
    return stretches.stream()
        .filter(stretch -> stretch.span().contains(time))
        .map(Stretch::nodes)
        .findFirst()
        .orElseGet(BitSet::new);
  }

  /** With these nodes observed in that stretch as well. */
  public Coverage plus(Span span, BitSet nodes) {
    NavigableMap<Long, BitSet> steps = new TreeMap<>();
    steps.put(Span.ALWAYS.from(), new BitSet());
    for (Stretch stretch : stretches) {
      steps.put(stretch.span().from(), stretch.nodes());
      steps.put(stretch.span().to(), new BitSet());
    }
    steps.put(span.from(), requireNonNull(steps.floorEntry(span.from())).getValue());
    steps.put(span.to(), requireNonNull(steps.floorEntry(span.to())).getValue());
    List<Stretch> joined = new ArrayList<>();
    long from = Span.ALWAYS.from();
    BitSet current = new BitSet();
    for (Map.Entry<Long, BitSet> step : steps.entrySet()) {
      BitSet next = (BitSet) step.getValue().clone();
      if (span.contains(step.getKey())) {
        next.or(nodes);
      }
      if (!next.equals(current)) {
        if (!current.isEmpty()) {
          joined.add(new Stretch(new Span(from, step.getKey()), current));
        }
        from = step.getKey();
        current = next;
      }
    }
    return new Coverage(joined);
  }

  /** When a node was observed. Nodes that were always observed together share one object. */
  public Spans of(int node) {
    BitSet membership = new BitSet();
    int index = 0;
    for (BitSet set : bySet.keySet()) {
      membership.set(index++, set.get(node));
    }
    return byMembership.computeIfAbsent(
        membership,
        key ->
            new Spans(
                bySet.entrySet().stream()
                    .filter(set -> set.getKey().get(node))
                    .flatMap(set -> set.getValue().stream())
                    .toList()));
  }
}
