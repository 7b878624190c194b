package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.history.NodeTimeline;
import org.jspecify.annotations.Nullable;

/**
 * A node's state for a stretch of time. Where none is known, all but the node and its partitions is
 * null.
 *
 * @param source snapshots or events
 */
record NodeInterval(
    String node,
    List<String> partitions,
    @Nullable String state,
    @Nullable List<String> flags,
    @Nullable String group,
    @Nullable Boolean available,
    @Nullable String reason,
    @Nullable String source,
    @Nullable Instant from,
    @Nullable Instant to) {

  static NodeInterval of(String node, NodeTimeline.Interval interval) {
    NodeState state = interval.state();
    return new NodeInterval(
        node,
        interval.partitions(),
        state.state(),
        state.flags(),
        state.group().word(),
        !state.unavailable(),
        state.reason(),
        interval.fromEvents() ? "events" : "snapshots",
        interval.span().start(),
        interval.span().end());
  }

  static NodeInterval unknown(String node, List<String> partitions) {
    return new NodeInterval(node, partitions, null, null, null, null, null, null, null, null);
  }
}
