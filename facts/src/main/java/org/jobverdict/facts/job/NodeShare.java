package org.jobverdict.facts.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job had on one node. Null, or an empty list of ids, means not known.
 *
 * @param nodeCores the size of the node itself, as is {@code nodeGpus}
 */
public record NodeShare(
    String node,
    @Nullable Integer cores,
    @Nullable Integer gpus,
    List<String> gpuIds,
    @Nullable Long memoryBytes,
    @Nullable Integer nodeCores,
    @Nullable Integer nodeGpus) {

  public NodeShare {
    gpuIds = List.copyOf(gpuIds);
  }
}
