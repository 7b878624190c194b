package org.jobverdict.service.nodes;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.StateGroup;

/** How many nodes are in each group of states. */
record GroupCounts(int allocated, int idle, int down, int other) {
  static GroupCounts of(Stream<NodeState> states) {
    Map<StateGroup, Integer> counts = new EnumMap<>(StateGroup.class);
    states.forEach(state -> counts.merge(state.group(), 1, Integer::sum));
    return new GroupCounts(
        counts.getOrDefault(StateGroup.ALLOCATED, 0),
        counts.getOrDefault(StateGroup.IDLE, 0),
        counts.getOrDefault(StateGroup.DOWN, 0),
        counts.getOrDefault(StateGroup.OTHER, 0));
  }
}
