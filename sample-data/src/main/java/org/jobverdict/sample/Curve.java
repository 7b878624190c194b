package org.jobverdict.sample;

import java.util.function.LongToDoubleFunction;

/**
 * One series of an invented job, which can be asked for any second of its run.
 *
 * @param part the number of a CPU or GPU; empty for the whole node
 * @param own whether it is the job's own, as from its cgroup, and not the node's
 */
public record Curve(
    String node, String name, String part, boolean own, LongToDoubleFunction value) {}
