package org.jobverdict.facts.node.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What availability needs of one node.
 *
 * @param life when it belonged to the cluster
 * @param downtimes in any order; they count as observed, even outside {@code observed}
 */
public record NodeAccount(
    String name, Spans observed, Span life, Steps partitions, List<Downtime> downtimes) {

  /** The parts of a period that it spent in each partition. */
  public Map<String, List<Span>> byPartition(Span period) {
    Map<String, List<Span>> parts = new HashMap<>();
    for (Span piece : partitions.cut(period)) {
      for (String partition : Track.partitions(partitions.nearest(piece.from()))) {
        parts.computeIfAbsent(partition, key -> new ArrayList<>()).add(piece);
      }
    }
    parts.replaceAll((partition, pieces) -> pieces.size() == 1 ? pieces : new Spans(pieces).list());
    return parts;
  }
}
