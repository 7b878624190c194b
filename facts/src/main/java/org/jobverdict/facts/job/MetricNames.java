package org.jobverdict.facts.job;

import java.util.Set;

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

  /** These, and those that the built-in rules read if a site supplies them. */
  public static final Set<String> KNOWN =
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
          IO_WRITE,
          "disk-read",
          "disk-write",
          "load");

  private MetricNames() {}
}
