package org.jobverdict.facts.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job had on one node. Null, or an empty list of ids, means not known.
 *
 * @param nodeCores the size of the node itself, as is {@code nodeGpus}
 * @param coreIds the operating system's numbers of its CPUs, as monitoring names them
 */
public record NodeShare(
    String node,
    @Nullable Integer cores,
    @Nullable Integer gpus,
    List<String> gpuIds,
    @Nullable Long memoryBytes,
    @Nullable Integer nodeCores,
    @Nullable Integer nodeGpus,
    List<Integer> coreIds,
    @Nullable Integer threadsPerCore) {

  public NodeShare {
    gpuIds = List.copyOf(gpuIds);
    // Records stored without the field have none.
    coreIds = coreIds == null ? List.of() : List.copyOf(coreIds);
  }

  /** A share of which it is not known which CPUs it holds. */
  public NodeShare(
      String node,
      @Nullable Integer cores,
      @Nullable Integer gpus,
      List<String> gpuIds,
      @Nullable Long memoryBytes,
      @Nullable Integer nodeCores,
      @Nullable Integer nodeGpus) {
    this(node, cores, gpus, gpuIds, memoryBytes, nodeCores, nodeGpus, List.of(), null);
  }

  /** The same, with what only the other share knows. */
  NodeShare orElse(NodeShare other) {
    return new NodeShare(
        node,
        Known.first(cores, other.cores),
        Known.first(gpus, other.gpus),
        gpuIds.isEmpty() ? other.gpuIds : gpuIds,
        Known.first(memoryBytes, other.memoryBytes),
        Known.first(nodeCores, other.nodeCores),
        Known.first(nodeGpus, other.nodeGpus),
        coreIds.isEmpty() ? other.coreIds : coreIds,
        Known.first(threadsPerCore, other.threadsPerCore));
  }
}
