package org.jobverdict.facts.series;

/** How the series of a name add up, and to whom they belong. */
enum Kind {
  /** A percentage of each CPU; the metric is the mean over the job's. */
  CORE_SHARE,
  /** A count of each CPU; the metric is per node. */
  CORE_COUNT,
  /** A figure of each GPU; the metric is the mean over the job's. */
  GPU_MEAN,
  /** An amount of each GPU; the metric is the sum over the job's. */
  GPU_SUM,
  /** The metric is the sum over the job's nodes. */
  JOB_SUM,
  /** The metric is per node. */
  PER_NODE;

  /** Exporters mark a missing sample with a number near 2^63 at times. */
  private static final double ABSURD = 0x1p60;

  /** The values that can be true, and by how much a measurement of one may miss them. */
  record Range(double least, double most, double slack) {
    Range(double least, double most) {
      this(least, most, 0);
    }

    boolean holds(double min, double mean, double max) {
      return Math.min(min, mean) >= least - slack && Math.max(mean, max) <= most + slack;
    }

    double clamp(double value) {
      return Math.max(least, Math.min(most, value));
    }
  }

  static Kind of(String name) {
    return switch (name) {
      case SeriesNames.CPU,
          SeriesNames.CPU_USER,
          SeriesNames.CPU_SYSTEM,
          SeriesNames.CPU_IDLE,
          SeriesNames.CPU_NICE,
          SeriesNames.CPU_IOWAIT ->
          CORE_SHARE;
      case SeriesNames.L1_MISSES,
          SeriesNames.LLC_MISSES,
          SeriesNames.INSTRUCTIONS,
          SeriesNames.CYCLES ->
          CORE_COUNT;
      case SeriesNames.GPU_MEMORY_BYTES, SeriesNames.GPU_MEMORY_TOTAL, SeriesNames.GPU_POWER ->
          GPU_SUM;
      case SeriesNames.MEMORY, SeriesNames.BUSY_CORES, SeriesNames.IO_READ, SeriesNames.IO_WRITE ->
          JOB_SUM;
      default -> name.equals(SeriesNames.GPU) || name.startsWith("gpu-") ? GPU_MEAN : PER_NODE;
    };
  }

  static Range range(String name) {
    Kind kind = of(name);
    if (kind == CORE_SHARE || name.equals(SeriesNames.GPU)) {
      // A percentage worked out from two clocks overshoots a little, either way.
      return new Range(0, 100, 10);
    }
    return switch (name) {
      case SeriesNames.NODE_CORES -> new Range(1, 1e6);
      case SeriesNames.BUSY_CORES, SeriesNames.LOAD, SeriesNames.POWER, SeriesNames.GPU_POWER ->
          new Range(0, 1e6);
      case SeriesNames.MEMORY,
          SeriesNames.MEMORY_FREE,
          SeriesNames.GPU_MEMORY_BYTES,
          SeriesNames.GPU_MEMORY_TOTAL ->
          new Range(0, 0x1p50);
      case SeriesNames.DISK_READ,
          SeriesNames.DISK_WRITE,
          SeriesNames.LUSTRE_READ,
          SeriesNames.LUSTRE_WRITE,
          SeriesNames.IO_READ,
          SeriesNames.IO_WRITE,
          SeriesNames.LUSTRE_OPENS,
          SeriesNames.ECC_ERRORS ->
          new Range(0, 1e8);
      case SeriesNames.MPI_BYTES,
          SeriesNames.MPI_PACKETS,
          SeriesNames.NET_BYTES,
          SeriesNames.NET_PACKETS ->
          new Range(0, 1e14);
      default -> new Range(kind == CORE_COUNT ? 0 : -ABSURD, ABSURD);
    };
  }

  boolean ofCores() {
    return this == CORE_SHARE || this == CORE_COUNT;
  }

  boolean ofGpus() {
    return this == GPU_MEAN || this == GPU_SUM;
  }
}
