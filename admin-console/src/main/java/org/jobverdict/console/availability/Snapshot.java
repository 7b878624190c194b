package org.jobverdict.console.availability;

import java.time.Instant;

/** What a delivery of nodes held. A list of past events has no counts of its own. */
public record Snapshot(
    String id,
    Instant at,
    String source,
    boolean partial,
    int nodes,
    int allocated,
    int idle,
    int down,
    int other,
    int events,
    int bytes) {}
