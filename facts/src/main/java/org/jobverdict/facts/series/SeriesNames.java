package org.jobverdict.facts.series;

/** The names of series that jobverdict understands, with their units. Any other is reduced too. */
public final class SeriesNames {
  /** Busy share of a CPU, or of all of a node's, in percent. */
  public static final String CPU = "cpu";

  /** In percent, as are the four below. */
  public static final String CPU_USER = "cpu-user";

  public static final String CPU_SYSTEM = "cpu-system";

  /** Stands in for {@link #CPU} where that is absent. */
  public static final String CPU_IDLE = "cpu-idle";

  public static final String CPU_NICE = "cpu-nice";

  public static final String CPU_IOWAIT = "cpu-iowait";

  /** How many CPUs the operating system counts, hardware threads included. */
  public static final String NODE_CORES = "node-cores";

  /** The load average. */
  public static final String LOAD = "load";

  /** Bytes in use: on a node, or by a job or one of its tasks. */
  public static final String MEMORY = "memory";

  /** Bytes. */
  public static final String MEMORY_FREE = "memory-free";

  /** Local disk traffic in MB/s (10^6 bytes). Devices add up. */
  public static final String DISK_READ = "disk-read";

  public static final String DISK_WRITE = "disk-write";

  /** Per second on the interconnect. Parts, such as ports and directions, add up. */
  public static final String MPI_BYTES = "mpi-bytes";

  public static final String MPI_PACKETS = "mpi-packets";

  /** Per second on other networks. Parts add up. */
  public static final String NET_BYTES = "net-bytes";

  public static final String NET_PACKETS = "net-packets";

  /** MB/s. */
  public static final String LUSTRE_READ = "lustre-read";

  public static final String LUSTRE_WRITE = "lustre-write";

  /** Per second. */
  public static final String LUSTRE_OPENS = "lustre-opens";

  /** Use of one GPU, in percent. */
  public static final String GPU = "gpu";

  /** In use on one GPU. */
  public static final String GPU_MEMORY_BYTES = "gpu-memory-bytes";

  /** The size of one GPU's memory, in bytes. */
  public static final String GPU_MEMORY_TOTAL = "gpu-memory-total";

  /** Watts drawn by one GPU. */
  public static final String GPU_POWER = "gpu-power";

  /** Watts drawn by the whole node, its GPUs included. Parts add up. */
  public static final String POWER = "power";

  /** Per second, as are the four below. */
  public static final String L1_MISSES = "l1-misses";

  public static final String LLC_MISSES = "llc-misses";

  public static final String INSTRUCTIONS = "instructions";

  public static final String CYCLES = "cycles";

  public static final String ECC_ERRORS = "ecc-errors";

  /** A job's own CPU seconds per second. */
  public static final String BUSY_CORES = "busy-cores";

  /** The part of a {@link #BUSY_CORES} series that is the total of all of the job's nodes. */
  public static final String WHOLE_JOB = "job";

  /** A job's own, in MB/s. */
  public static final String IO_READ = "io-read";

  public static final String IO_WRITE = "io-write";

  private SeriesNames() {}
}
