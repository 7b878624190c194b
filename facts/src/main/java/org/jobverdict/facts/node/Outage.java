package org.jobverdict.facts.node;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One unbroken unavailable stretch of one node.
 *
 * @param to null if it was not seen to end
 * @param seenUntil {@code to} if it ended; else the last time that the node was seen unavailable
 * @param maintenance whether it began in the state maintenance
 * @param startSeen false if the node was already unavailable when observation began or resumed
 * @param reason the first that Slurm gave for it
 */
public record Outage(
    String node,
    Instant from,
    @Nullable Instant to,
    Instant seenUntil,
    boolean maintenance,
    boolean startSeen,
    @Nullable String reason) {}
