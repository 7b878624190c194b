package org.jobverdict.service.actions;

import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.service.metrics.MetricView;
import org.jobverdict.service.metrics.RecentWindow;
import org.jspecify.annotations.Nullable;

/**
 * How many running jobs look idle. GPUs are counted apart, as their exporter can break alone, and
 * their jobs may be few among many.
 */
record Census(Count cpus, Count gpus) {
  static final Census EMPTY = new Census(new Count(0, 0), new Count(0, 0));

  record Count(int idle, int measured) {
    /** A use of NaN was not measured. */
    Count plus(double use, double idlePercent) {
      return Double.isNaN(use) ? this : new Count(idle + (use < idlePercent ? 1 : 0), measured + 1);
    }

    /** A small cluster never has the least number of jobs, so there it takes all of them. */
    boolean unusual(int percent, int leastJobs) {
      return 100L * idle > (long) percent * measured
          && (idle >= leastJobs || (idle == measured && idle > 1));
    }
  }

  /** The mean of a metric that rules may see; NaN otherwise. */
  static double use(RecentWindow window, String name) {
    return window.metrics().stream()
        .filter(metric -> metric.usable() && metric.name().equals(name))
        .mapToDouble(MetricView::avg)
        .findFirst()
        .orElse(Double.NaN);
  }

  Census plus(RecentWindow window, double idlePercent) {
    double gpu = use(window, MetricNames.GPU);
    // Idle cores beside busy GPUs are usual.
    double cpu = gpu >= idlePercent ? Double.NaN : use(window, MetricNames.CPU);
    return new Census(cpus.plus(cpu, idlePercent), gpus.plus(gpu, idlePercent));
  }

  boolean measuredAny() {
    return cpus.measured() + gpus.measured() > 0;
  }

  /** A sentence, if over that share of jobs looks idle. */
  @Nullable String alarm(int percent, int leastJobs) {
    String sentence = "%d of %d running jobs whose %s use was measured looked idle at once.";
    if (gpus.unusual(percent, leastJobs)) {
      return sentence.formatted(gpus.idle(), gpus.measured(), "GPU");
    }
    return cpus.unusual(percent, leastJobs)
        ? sentence.formatted(cpus.idle(), cpus.measured(), "CPU")
        : null;
  }
}
