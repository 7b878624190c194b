package org.jobverdict.facts.job;

import static org.jobverdict.facts.job.Known.orNaN;
import static org.jobverdict.facts.job.Metric.ACCOUNTING;

import java.util.ArrayList;
import java.util.List;

/** Turns accounting's totals and peaks into metrics. */
final class AccountingMetrics {
  private static final double BYTES_PER_MB = 1e6;

  private AccountingMetrics() {}

  static List<Metric> of(JobRecord job) {
    Usage usage = job.usage();
    double elapsed = orNaN(job.elapsedSeconds());
    List<Metric> metrics = new ArrayList<>();
    average(
        metrics, MetricNames.CPU, 100 * orNaN(usage.cpuSeconds()) / (elapsed * orNaN(job.cores())));
    if (usage.peakMemoryBytes() != null) {
      metrics.add(
          Metric.peak(MetricNames.MEMORY, (double) usage.peakMemoryBytes(), ACCOUNTING)
              .withNodeRange(Double.NaN, orNaN(usage.nodeMemoryBytes())));
    }
    double share = 100 * orNaN(usage.stepMemoryBytes()) / orNaN(job.memoryBytes());
    if (Double.isFinite(share)) {
      metrics.add(Metric.exactPeak(MetricNames.MEMORY_SHARE, share, ACCOUNTING));
    }
    double gpu = orNaN(usage.gpuPercentSum()) / orNaN(job.gpus());
    if (Double.isFinite(gpu) && !job.hasMigSlice()) {
      metrics.add(Metric.peak(MetricNames.GPU, Math.min(100, gpu), ACCOUNTING));
      if (usage.gpuMemoryBytes() != null) {
        metrics.add(
            Metric.peak(MetricNames.GPU_MEMORY_BYTES, (double) usage.gpuMemoryBytes(), ACCOUNTING));
      }
    }
    average(metrics, MetricNames.IO_READ, orNaN(usage.readBytes()) / BYTES_PER_MB / elapsed);
    average(metrics, MetricNames.IO_WRITE, orNaN(usage.writtenBytes()) / BYTES_PER_MB / elapsed);
    return metrics;
  }

  /** Whether the figure stands for the whole job. */
  static boolean covers(Usage usage, Metric metric) {
    if (metric.name().equals(MetricNames.MEMORY_SHARE) && usage.peakMemoryBytes() == null) {
      return false;
    }
    if (usage.scope() == null) {
      return true;
    }
    return switch (usage.scope()) {
      case WHOLE_JOB -> true;
      case SOME_STEPS -> metric.name().equals(MetricNames.CPU);
      case FIRST_NODE, STEP_LOST -> false;
    };
  }

  private static void average(List<Metric> metrics, String name, double value) {
    if (Double.isFinite(value)) {
      metrics.add(Metric.average(name, value, ACCOUNTING));
    }
  }
}
