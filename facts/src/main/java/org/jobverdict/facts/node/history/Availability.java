package org.jobverdict.facts.node.history;

import org.jspecify.annotations.Nullable;

/**
 * The figures of some nodes over a period. Seconds are summed over nodes, and a ratio without a
 * divisor is null.
 *
 * @param outages those that share time with the period
 * @param failures the outages that began in the period, and not as planned time
 * @param meanTimeToRepairSeconds the mean whole length of the outages that ended in the period
 * @param meanTimeBetweenFailuresSeconds of one node: available time over failures
 * @param unexplainedPercent of the unavailable time: no incident, reason or maintenance
 * @param withoutIncidentPercent of the unavailable time, whatever Slurm said
 */
public record Availability(
    int nodes,
    @Nullable Double overallPercent,
    @Nullable Double scheduledPercent,
    long outages,
    long failures,
    @Nullable Double meanTimeToRepairSeconds,
    @Nullable Double meanTimeBetweenFailuresSeconds,
    long observedSeconds,
    long availableSeconds,
    long unavailableSeconds,
    long plannedSeconds,
    long unobservedSeconds,
    long unexplainedSeconds,
    @Nullable Double unexplainedPercent,
    @Nullable Double withoutIncidentPercent) {}
