package org.jobverdict.facts.cockpit;

import static java.util.Map.entry;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.series.SeriesNames;

/**
 * What one of ClusterCockpit's metrics is called here.
 *
 * @param scale from its unit without a prefix to ours
 * @param adds whether it is one of several that add up to ours
 */
record Translation(String name, double scale, boolean adds) {
  static final String NODE = "node";
  static final String FLOPS = "flops";
  static final String BANDWIDTH = "memory-bandwidth";

  /** The meters of a node, from those that see most of it. The first that a job has counts. */
  static final List<Set<String>> METERS =
      List.of(
          Set.of("node_total_power"),
          Set.of("node_power"),
          Set.of("power"),
          Set.of("cpu_power", "mem_power", "acc_power"),
          Set.of("rapl_power", "acc_power"));

  private static final double MEGA = 1e-6;
  private static final Map<String, Translation> KNOWN =
      Map.ofEntries(
          entry("cpu_load", as(SeriesNames.LOAD)),
          entry("mem_used", as(SeriesNames.MEMORY)),
          entry("mem_free", as(SeriesNames.MEMORY_FREE)),
          entry("mem_bw", as(BANDWIDTH)),
          entry("flops_any", as(FLOPS)),
          entry("acc_utilization", as(SeriesNames.GPU)),
          entry("acc_mem_used", as(SeriesNames.GPU_MEMORY_BYTES)),
          entry("acc_power", as(SeriesNames.GPU_POWER)),
          entry("ib_recv", partOf(SeriesNames.MPI_BYTES)),
          entry("ib_xmit", partOf(SeriesNames.MPI_BYTES)),
          entry("ib_recv_pkts", partOf(SeriesNames.MPI_PACKETS)),
          entry("ib_xmit_pkts", partOf(SeriesNames.MPI_PACKETS)),
          entry("net_bytes_in", partOf(SeriesNames.NET_BYTES)),
          entry("net_bytes_out", partOf(SeriesNames.NET_BYTES)),
          entry("lustre_open", as(SeriesNames.LUSTRE_OPENS)),
          entry("lustre_read_bw", new Translation(SeriesNames.LUSTRE_READ, MEGA, false)),
          entry("lustre_write_bw", new Translation(SeriesNames.LUSTRE_WRITE, MEGA, false)));
  private static final Set<String> SAME_UNIT =
      Set.of(
          SeriesNames.CPU_USER,
          SeriesNames.CPU_SYSTEM,
          SeriesNames.CPU_IDLE,
          SeriesNames.CPU_NICE,
          SeriesNames.CPU_IOWAIT,
          MetricNames.IPC);

  /** Any other keeps its name, with hyphens, unless one of ours with another unit has that. */
  static Translation of(String metric) {
    Translation known = KNOWN.get(metric);
    if (known != null) {
      return known;
    }
    String name = metric.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    boolean taken = MetricNames.KNOWN.contains(name) || name.equals(SeriesNames.NODE_CORES);
    return as(taken && !SAME_UNIT.contains(name) ? "cockpit-" + name : name);
  }

  /** Every metric is archived per node. Finer scopes are needed only to find an idle part. */
  static boolean reads(String metric, String scope) {
    return switch (scope) {
      case NODE -> true;
      case "core", "hwthread" -> of(metric).ofCpus();
      case "accelerator" -> of(metric).ofGpus();
      default -> false;
    };
  }

  boolean ofCpus() {
    return SAME_UNIT.contains(name) && !name.equals(MetricNames.IPC);
  }

  boolean ofGpus() {
    return name.equals(SeriesNames.GPU) || name.startsWith("gpu-");
  }

  private static Translation as(String name) {
    return new Translation(name, 1, false);
  }

  private static Translation partOf(String name) {
    return new Translation(name, 1, true);
  }
}
