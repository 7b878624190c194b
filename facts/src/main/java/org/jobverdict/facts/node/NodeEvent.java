package org.jobverdict.facts.node;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stretch that Slurm's accounting recorded for a node. Not every one is an outage: powering down
 * to save energy is recorded too.
 *
 * @param to null if it had not ended when the list was printed
 */
public record NodeEvent(String node, NodeState state, Instant from, @Nullable Instant to) {}
