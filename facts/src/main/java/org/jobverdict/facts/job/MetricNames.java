package org.jobverdict.facts.job;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The metrics that the product itself works out. The set is open: sources may bring others. */
public final class MetricNames {
  /** Busy share of all allocated cores, in percent. */
  public static final String CPU = "cpu";

  /** Busy share of the least busy core, in percent. */
  public static final String CPU_CORE = "cpu-core";

  /** The number of cores that were busy on average. */
  public static final String BUSY_CORES = "busy-cores";

  /** Mean use of the job's GPUs, in percent. */
  public static final String GPU = "gpu";

  /** Use of its least busy GPU, in percent. */
  public static final String GPU_LEAST = "gpu-least";

  /** Used share of GPU memory, in percent. */
  public static final String GPU_MEMORY = "gpu-memory";

  /** GPU memory in use, in bytes over all of the job's GPUs. */
  public static final String GPU_MEMORY_BYTES = "gpu-memory-bytes";

  /** Resident memory of the whole job, in bytes. */
  public static final String MEMORY = "memory";

  /** Peak memory as a share of what was allocated, in percent. */
  public static final String MEMORY_SHARE = "memory-share";

  /** What the whole job read, from any file system or its cache, in MB/s. */
  public static final String IO_READ = "io-read";

  /** What the whole job wrote, in MB/s. */
  public static final String IO_WRITE = "io-write";

  /** The peak of the fullest node, in bytes, where series give it. */
  public static final String MEMORY_NODE_PEAK = "memory-node-peak";

  /** How fast memory grew, in bytes an hour. */
  public static final String MEMORY_TREND = "memory-trend";

  /** How well a straight line describes memory over time, in percent. */
  public static final String MEMORY_TREND_FIT = "memory-trend-fit";

  /** How far the least busy node's CPU use is under the busiest's, in percent of that. */
  public static final String IMBALANCE = "imbalance";

  /** The longest stretch in which the job did nothing, in seconds. */
  public static final String IDLE_LONGEST = "idle-longest";

  /** For how many seconds it had been doing nothing at the end. */
  public static final String IDLE_AT_END = "idle-at-end";

  /** The same for whichever of its GPUs had been idle longest. */
  public static final String GPU_IDLE_AT_END = "gpu-idle-at-end";

  /** For how many seconds its CPU use had been under a quarter of its best at the end. */
  public static final String SLOW_AT_END = "slow-at-end";

  /** The points of CPU use that were lost in phases of heavy reading and writing. */
  public static final String IO_LOSS = "io-loss";

  /** Mean size of a packet on the interconnect, in bytes. */
  public static final String PACKET_SIZE = "packet-size";

  /** L1 misses for each last-level miss; near 1, the caches between them catch nothing. */
  public static final String CACHE_MISS_RATIO = "cache-miss-ratio";

  /** Instructions per cycle. */
  public static final String IPC = "ipc";

  /** Leaf switches used over the fewest possible; 1 is best. */
  public static final String NETWORK_LOCALITY = "network-locality";

  /** Memory errors that the job's nodes reported during its run. */
  public static final String ECC_ERROR_COUNT = "ecc-error-count";

  /** What the job's nodes drew, in kWh. */
  public static final String ENERGY = "energy";

  /** What its GPUs drew, in kWh. */
  public static final String GPU_ENERGY = "gpu-energy";

  /** All that accounting and Jobstats summaries give. */
  public static final Set<String> WITHOUT_SERIES =
      Set.of(
          CPU,
          CPU_CORE,
          BUSY_CORES,
          GPU,
          GPU_LEAST,
          GPU_MEMORY,
          GPU_MEMORY_BYTES,
          MEMORY,
          MEMORY_SHARE,
          IO_READ,
          IO_WRITE);

  /** These, and those that series bring under their own names. */
  public static final Set<String> KNOWN =
      withSeries(
          MEMORY_NODE_PEAK,
          MEMORY_TREND,
          MEMORY_TREND_FIT,
          IMBALANCE,
          IDLE_LONGEST,
          IDLE_AT_END,
          GPU_IDLE_AT_END,
          SLOW_AT_END,
          IO_LOSS,
          PACKET_SIZE,
          CACHE_MISS_RATIO,
          IPC,
          NETWORK_LOCALITY,
          ECC_ERROR_COUNT,
          ENERGY,
          GPU_ENERGY,
          "cpu-user",
          "cpu-system",
          "cpu-idle",
          "cpu-nice",
          "cpu-iowait",
          "memory-free",
          "mpi-bytes",
          "mpi-packets",
          "net-bytes",
          "net-packets",
          "lustre-read",
          "lustre-write",
          "lustre-opens",
          "gpu-memory-total",
          "gpu-power",
          "power",
          "l1-misses",
          "llc-misses",
          "instructions",
          "cycles",
          "ecc-errors",
          "flops",
          "flops-share",
          "memory-bandwidth",
          "memory-bandwidth-share",
          "disk-read",
          "disk-write",
          "load");

  private MetricNames() {}

  private static Set<String> withSeries(String... names) {
    return Stream.concat(WITHOUT_SERIES.stream(), Stream.of(names))
        .collect(Collectors.toUnmodifiableSet());
  }
}
