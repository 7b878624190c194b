package org.jobverdict.rules.stats;

/** The ways to weigh a job. Each has its own share of efficient work. */
public enum Measure {
  JOBS("efficientJobsPercent", Sum.JOBS, Sum.JUDGED_JOBS, Sum.INEFFICIENT_JOBS),
  CPU_CORES(
      "efficientCpuCoresPercent", Sum.CPU_CORES, Sum.JUDGED_CPU_CORES, Sum.INEFFICIENT_CPU_CORES),
  CPU_TIME(
      "efficientCpuTimePercent",
      Sum.CPU_SECONDS,
      Sum.JUDGED_CPU_SECONDS,
      Sum.INEFFICIENT_CPU_SECONDS),
  GPUS("efficientGpusPercent", Sum.GPUS, Sum.JUDGED_GPUS, Sum.INEFFICIENT_GPUS),
  GPU_TIME(
      "efficientGpuTimePercent",
      Sum.GPU_SECONDS,
      Sum.JUDGED_GPU_SECONDS,
      Sum.INEFFICIENT_GPU_SECONDS);

  final String percentField;
  final Sum all;
  final Sum judged;
  final Sum inefficient;

  Measure(String percentField, Sum all, Sum judged, Sum inefficient) {
    this.percentField = percentField;
    this.all = all;
    this.judged = judged;
    this.inefficient = inefficient;
  }
}
