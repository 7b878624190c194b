package org.jobverdict.console.jobs;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jspecify.annotations.Nullable;

/**
 * What a job used of one thing that it was given.
 *
 * @param percent null where no share is known
 * @param figure the share in words, or else whatever is known
 */
public record Use(String label, @Nullable Double percent, String figure, String of) {
  private static final String NOT_MEASURED = "not measured";

  static List<Use> of(JobFacts facts) {
    JobRecord job = facts.record();
    if (job.neverStarted()) {
      return List.of();
    }
    List<Use> uses = new ArrayList<>();
    String cores = job.cores() == null ? "" : Words.count(job.cores(), "core");
    uses.add(share(facts, "CPU", MetricNames.CPU, cores));
    uses.add(memory(facts));
    if (facts.needsGpuMetric()) {
      String gpus = job.gpus() == null ? "any GPUs" : Words.count(job.gpus(), "GPU");
      String model = job.gpuModel() == null ? "" : " (" + job.gpuModel() + ")";
      uses.add(share(facts, "GPU", MetricNames.GPU, gpus + model));
      Metric bytes = facts.shown(MetricNames.GPU_MEMORY_BYTES);
      if (facts.shown(MetricNames.GPU_MEMORY) != null) {
        uses.add(share(facts, "GPU memory", MetricNames.GPU_MEMORY, "their memory"));
      } else if (bytes != null) {
        uses.add(amount("GPU memory", bytes));
      }
    }
    Long elapsed = job.elapsedSeconds();
    Long limit = job.timeLimitSeconds();
    if (elapsed != null) {
      uses.add(
          limit == null || limit <= 0
              ? new Use("Time", null, Words.duration(elapsed), "")
              : new Use(
                  "Time",
                  100.0 * elapsed / limit,
                  Words.duration(elapsed),
                  "of a limit of " + Words.duration(limit)));
    }
    return uses;
  }

  private static Use memory(JobFacts facts) {
    Metric used = facts.shown(MetricNames.MEMORY);
    if (used != null && facts.shown(MetricNames.MEMORY_SHARE) == null) {
      return amount("Memory", used);
    }
    Long given = facts.record().memoryBytes();
    String size = given == null ? "" : Words.bytes(given);
    return share(facts, "Peak memory", MetricNames.MEMORY_SHARE, size);
  }

  /** Of memory whose share is not known. */
  private static Use amount(String label, Metric used) {
    return Double.isNaN(used.max())
        ? new Use(label, null, Words.bytes(used.avg()), "on average")
        : new Use(label, null, Words.bytes(used.max()), "at its peak");
  }

  private static Use share(JobFacts facts, String label, String name, String given) {
    Metric metric = facts.shown(name);
    if (metric == null) {
      return new Use(label, null, NOT_MEASURED, given.isEmpty() ? "" : "for " + given);
    }
    String doubt = facts.metric(name) == null ? ", for only a part of the job" : "";
    return new Use(
        label,
        metric.avg(),
        Units.show(name, metric.avg(), metric.atMost()),
        (given.isEmpty() ? "of what it was given" : "of " + given) + doubt);
  }
}
