package org.jobverdict.facts.job;

import org.jspecify.annotations.Nullable;

/** Says why a metric is missing, so that "unknown" comes with something to act on. */
final class MissingMetrics {
  private MissingMetrics() {}

  static String why(JobFacts facts, String name) {
    JobRecord job = facts.record();
    if (job.neverStarted()) {
      return "the job never started";
    }
    if (job.metrics().stream().anyMatch(metric -> metric.name().equals(name))) {
      return "the measurements cover under half of the run";
    }
    if (job.unfinished()) {
      return "the job is still running, and accounting leaves out running steps";
    }
    String gap = gap(job.usage().scope(), name);
    if (gap != null) {
      return gap;
    }
    return switch (name) {
      case MetricNames.CPU -> whyNoCpu(job);
      case MetricNames.GPU -> whyNoGpu(job);
      default -> "it was not recorded";
    };
  }

  private static @Nullable String gap(Usage.@Nullable Scope scope, String name) {
    if (scope == null) {
      return null;
    }
    return switch (scope) {
      case WHOLE_JOB -> null;
      case FIRST_NODE -> "only the first of its nodes was measured";
      case STEP_LOST -> "steps that filled much of the run reported no CPU time";
      case SOME_STEPS ->
          name.equals(MetricNames.CPU) ? null : "some of its steps are not in the input";
    };
  }

  private static String whyNoCpu(JobRecord job) {
    if (job.usage().cpuSeconds() == null) {
      return "no CPU time was recorded";
    }
    return job.cores() == null ? "its number of cores is not known" : "its run time is not known";
  }

  private static String whyNoGpu(JobRecord job) {
    if (job.gpus() == null) {
      return "it ran in a GPU partition, and the input has no GPU counts";
    }
    if (job.hasMigSlice()) {
      return "Slurm cannot measure a MIG slice";
    }
    boolean some = job.metrics().stream().anyMatch(m -> m.name().equals(MetricNames.GPU_LEAST));
    return some ? "only some of its GPUs reported" : "no GPU use was recorded";
  }
}
