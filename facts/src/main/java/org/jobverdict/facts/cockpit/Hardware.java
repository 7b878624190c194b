package org.jobverdict.facts.cockpit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.NodeShare;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One kind of node, from a cluster.json. Null or NaN means not known.
 *
 * @param flops the most that a node can do in a second, as is {@code bandwidth} in bytes
 */
record Hardware(@Nullable Integer cpus, @Nullable Integer gpus, double flops, double bandwidth) {
  private static final double GIGA = 1e9;

  /** By the name of the subcluster. */
  static Map<String, Hardware> of(JsonNode cluster) {
    Map<String, Hardware> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (JsonNode each : cluster.path("subClusters")) {
      JsonNode topology = each.path("topology");
      all.put(
          each.path("name").asString("").strip(),
          new Hardware(
              size(topology.path("node")),
              size(topology.path("accelerators")),
              peak(each.path("flopRateSimd")),
              peak(each.path("memoryBandwidth"))));
    }
    return all;
  }

  private static @Nullable Integer size(JsonNode list) {
    return list.isEmpty() ? null : list.size();
  }

  /** Old archives give a bare number, in G. */
  private static double peak(JsonNode figure) {
    double value =
        figure.isNumber()
            ? figure.asDouble(0) * GIGA
            : figure.path("value").asDouble(0)
                * Data.PREFIXES.getOrDefault(figure.at("/unit/prefix").asString(""), Double.NaN);
    return value > 0 ? value : Double.NaN;
  }

  /** The job with the size of its nodes, and its rates as shares of what they can do. */
  JobRecord under(Meta meta) {
    JobRecord.Builder job = meta.job().toBuilder();
    job.allocation = job.allocation.stream().map(this::sized).toList();
    if (meta.exclusive()) {
      job.cores = Known.first(job.cores, Meta.total(job.allocation, NodeShare::nodeCores));
    }
    List<Metric> metrics = new ArrayList<>(job.metrics);
    for (Metric rate : job.metrics) {
      double most =
          switch (rate.name()) {
            case Translation.FLOPS -> flops;
            case Translation.BANDWIDTH -> bandwidth;
            default -> Double.NaN;
          };
      double share = 100 * rate.avg() / most;
      if (Double.isFinite(share)) {
        metrics.add(
            Metric.average(rate.name() + "-share", share, rate.source())
                .withCoverage(rate.coverage()));
      }
    }
    job.metrics = metrics;
    return job.build();
  }

  private NodeShare sized(NodeShare s) {
    return new NodeShare(
        s.node(), s.cores(), s.gpus(), s.gpuIds(), null, cpus, gpus, s.coreIds(), null);
  }
}
