package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.node.NodeState;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a partition at one time. The four groups and {@code unobserved} add up to {@code
 * nodes}.
 *
 * @param partition null for the cluster, in which each node counts once
 * @param unavailable those that are down or in maintenance
 */
record NodeCounts(
    Instant at,
    @Nullable String partition,
    int nodes,
    int allocated,
    int idle,
    int down,
    int other,
    int unobserved,
    int unavailable) {

  static NodeCounts of(
      long at, @Nullable String partition, List<Integer> nodes, Map<Integer, NodeState> states) {
    List<NodeState> known = nodes.stream().filter(states::containsKey).map(states::get).toList();
    GroupCounts groups = GroupCounts.of(known.stream());
    return new NodeCounts(
        Instant.ofEpochMilli(at),
        partition,
        nodes.size(),
        groups.allocated(),
        groups.idle(),
        groups.down(),
        groups.other(),
        nodes.size() - known.size(),
        (int) known.stream().filter(NodeState::unavailable).count());
  }
}
