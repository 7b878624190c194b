package org.jobverdict.service.metrics;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.job.Suspension;
import org.jobverdict.service.series.SeriesQuery;
import org.jspecify.annotations.Nullable;

/**
 * A job with the stretch of time in which series can be its own. A running job lasts as long as its
 * record says, not until now: what comes later may be the next job's.
 */
record Run(JobRecord job, Instant from, Instant to) {
  private static final int MOST_POINTS = 1440;
  private static final int FEWEST_POINTS = 120;
  private static final int POINTS_OF_ALL_CORES = 2_000_000;

  /** They divide one another's minutes and hours, so that stored means need no splitting. */
  private static final List<Integer> STEPS = List.of(1, 2, 5, 10, 30, 60, 120, 300, 600);

  /** Null where series cannot tell anything of the job. */
  static @Nullable Run of(JobRecord job) {
    Instant start = job.startedAt();
    Instant end = job.endedAt();
    Long elapsed = job.elapsedSeconds();
    if (end == null && start != null && elapsed != null) {
      end = start.plusSeconds(elapsed);
    }
    if (start == null
        || end == null
        || job.neverStarted()
        || job.nodeList() == null
        || job.state() == JobState.SUSPENDED) {
      return null;
    }
    Run run =
        new Run(job, start.truncatedTo(ChronoUnit.SECONDS), end.truncatedTo(ChronoUnit.SECONDS));
    // Nothing says when it was suspended, and that time would count as idle.
    boolean wasSuspended =
        elapsed != null && run.seconds() + Suspension.seconds(job) > 1.1 * elapsed + 60;
    return run.seconds() < 1 || wasSuspended ? null : run;
  }

  RunKey key() {
    return new RunKey(job.id(), from);
  }

  long seconds() {
    return Duration.between(from, to).toSeconds();
  }

  boolean finished() {
    return job.endedAt() != null;
  }

  /** The metrics without which it can be called neither efficient nor idle. */
  List<String> judgedBy() {
    return JobFacts.of(job).needsGpuMetric()
        ? List.of(MetricNames.CPU, MetricNames.GPU)
        : List.of(MetricNames.CPU);
  }

  /** Its part within a period, which may be empty or run backwards. */
  Run within(Instant first, Instant last) {
    return new Run(job, first.isAfter(from) ? first : from, last.isBefore(to) ? last : to);
  }

  /** Its last stretch, or all of a shorter run. */
  Run last(Duration length) {
    return within(to.minusSeconds(length.toSeconds()), to);
  }

  /** Changes with whatever decides which series are the job's own, and what they amount to. */
  int basis() {
    int basis =
        Objects.hash(
            from.getEpochSecond(),
            job.nodeList(),
            rawId(),
            job.cores(),
            job.gpus(),
            job.gpuModel(),
            job.sharesGpu());
    for (NodeShare share : job.allocation()) {
      basis =
          Objects.hash(
              basis,
              share.node(),
              share.cores(),
              share.coreIds(),
              share.threadsPerCore(),
              share.gpus(),
              share.gpuIds(),
              share.nodeCores(),
              share.nodeGpus());
    }
    return basis;
  }

  /** For all series of the job. */
  SeriesQuery query() {
    return query(job.nodes(), step(), Set.of());
  }

  SeriesQuery query(Collection<String> nodes, Duration step, Set<String> names) {
    return new SeriesQuery(
        job.cluster(), Set.copyOf(nodes), Set.of(rawId()), from, to, step, names);
  }

  /** The more cores it has, the fewer points of each are read. */
  Duration step() {
    int points = POINTS_OF_ALL_CORES / Math.max(1, requireNonNullElse(job.cores(), 1));
    return step(seconds(), Math.max(FEWEST_POINTS, Math.min(MOST_POINTS, points)));
  }

  String rawId() {
    return requireNonNullElse(job.rawId(), job.id());
  }

  static Duration step(long seconds, int points) {
    long least = (seconds + points - 1) / points;
    int longest = STEPS.get(STEPS.size() - 1);
    return Duration.ofSeconds(
        STEPS.stream()
            .mapToLong(step -> step)
            .filter(step -> step >= least)
            .findFirst()
            .orElse((least + longest - 1) / longest * longest));
  }
}
