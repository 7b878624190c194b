package org.jobverdict.facts.job;

import static org.jobverdict.facts.job.MetricNames.BUSY_CORES;
import static org.jobverdict.facts.job.MetricNames.CPU;
import static org.jobverdict.facts.job.MetricNames.CPU_CORE;
import static org.jobverdict.facts.job.MetricNames.GPU;
import static org.jobverdict.facts.job.MetricNames.GPU_LEAST;
import static org.jobverdict.facts.job.MetricNames.MEMORY;
import static org.jobverdict.facts.job.MetricNames.MEMORY_SHARE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record turned into facts: the job, and the best metric of each name.
 *
 * @param metrics fit to judge by, unless the rule set finds the run too short
 * @param doubtful figures that may be shown but cover too little of the job to judge it by
 * @param needsGpuMetric whether the job had GPUs, or may have had, so that it cannot be called
 *     efficient without {@code gpu}
 */
public record JobFacts(
    JobRecord record,
    Job job,
    List<Metric> metrics,
    List<Metric> doubtful,
    boolean needsGpuMetric) {

  public static final double LEAST_COVERAGE = 0.5;

  public JobFacts {
    metrics = List.copyOf(metrics);
    doubtful = List.copyOf(doubtful);
  }

  public static JobFacts of(JobRecord record) {
    List<Metric> sound = new ArrayList<>();
    List<Metric> doubtful = new ArrayList<>();
    if (!record.neverStarted()) {
      for (Metric metric : AccountingMetrics.of(record)) {
        offer(AccountingMetrics.covers(record.usage(), metric) ? sound : doubtful, metric);
      }
      for (Metric metric : record.metrics()) {
        offer(metric.coverage() >= LEAST_COVERAGE ? sound : doubtful, metric);
      }
      derive(record, sound);
      doubtful.removeIf(metric -> find(sound, metric.name()) != null);
    }
    boolean firstNodeOnly =
        record.usage().scope() == Usage.Scope.FIRST_NODE && find(sound, CPU) == null;
    return new JobFacts(
        record, Job.of(record, firstNodeOnly), sound, doubtful, Job.mayHaveGpus(record));
  }

  /** The metric that rules may use, or null. */
  public @Nullable Metric metric(String name) {
    return find(metrics, name);
  }

  /** The figure to show a person, doubtful or not; null where there is none. */
  public @Nullable Metric shown(String name) {
    Metric sound = find(metrics, name);
    return sound != null ? sound : find(doubtful, name);
  }

  /** Why the job has no usable {@code cpu} or {@code gpu} metric, as a clause for its owner. */
  public String whyMissing(String name) {
    return MissingMetrics.why(this, name);
  }

  private static void derive(JobRecord record, List<Metric> metrics) {
    Metric cpu = find(metrics, CPU);
    if (cpu != null) {
      offer(metrics, cpu.derive(CPU_CORE, least(cpu), true));
      double busy = record.cores() == null ? Double.NaN : cpu.avg() * record.cores() / 100;
      if (Double.isFinite(busy)) {
        offer(metrics, cpu.derive(BUSY_CORES, busy, cpu.atMost()));
      }
    }
    Metric gpu = find(metrics, GPU);
    if (gpu != null) {
      boolean single = record.gpus() != null && record.gpus() == 1;
      offer(metrics, gpu.derive(GPU_LEAST, least(gpu), gpu.atMost() || !single));
    }
    Metric memory = find(metrics, MEMORY);
    Long allocated = record.memoryBytes();
    if (memory != null && allocated != null && allocated > 0) {
      double share = 100 * memory.max() / allocated;
      if (Double.isFinite(share)) {
        offer(metrics, Metric.exactPeak(MEMORY_SHARE, share, memory.source()));
      }
    }
  }

  private static double least(Metric metric) {
    return metric.avgMin() < metric.avg() ? metric.avgMin() : metric.avg();
  }

  /** Keeps the first metric of a name, unless a later one has a better source. */
  private static void offer(List<Metric> metrics, Metric offered) {
    Metric held = find(metrics, offered.name());
    if (held == null) {
      metrics.add(offered);
    } else if (Metric.SOURCES.indexOf(offered.source()) > Metric.SOURCES.indexOf(held.source())) {
      metrics.set(metrics.indexOf(held), offered);
    }
  }

  private static @Nullable Metric find(List<Metric> metrics, String name) {
    // Every verdict comes here some thirty times, with too many kinds of list to spare an iterator.
    for (int i = 0; i < metrics.size(); i++) {
      Metric metric = metrics.get(i);
      if (metric.name().equals(name)) {
        return metric;
      }
    }
    return null;
  }
}
