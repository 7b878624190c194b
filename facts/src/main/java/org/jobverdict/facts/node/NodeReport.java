package org.jobverdict.facts.node;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one snapshot says about one node. Null means not told.
 *
 * @param partitions in alphabetical order; empty where they are not told
 * @param since when the reason was set
 * @param cores CPUs, as the scheduler counts them
 * @param load the load average
 */
public record NodeReport(
    String node,
    List<String> partitions,
    NodeState state,
    @Nullable Instant since,
    @Nullable Integer cores,
    @Nullable Integer allocatedCores,
    @Nullable Integer gpus,
    @Nullable Long memoryBytes,
    @Nullable Double load) {

  public NodeReport {
    partitions = List.copyOf(partitions);
  }
}
