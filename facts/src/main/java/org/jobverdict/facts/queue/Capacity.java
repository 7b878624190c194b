package org.jobverdict.facts.queue;

import org.jspecify.annotations.Nullable;

/** The size of the cluster, which its jobs do not tell. Null where it is not known. */
public record Capacity(@Nullable Integer nodes, @Nullable Integer cores) {}
