package org.jobverdict.facts.queue;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the queue did in a period. A figure is null where it is not known or would divide by 0.
 *
 * @param step as an ISO 8601 duration
 * @param jobsSubmitted in the period, whether they started or not
 * @param jobsCompleted those of them that started and ended, in any state; the next four figures
 *     are theirs
 * @param totalSeconds from the earliest submit time to the latest end
 * @param busyCoreSeconds what all jobs held between the first and last point of the series
 * @param jobsWithoutCores that ran but have no count of cores, and so are in neither sum of them
 * @param waits of the jobs that were submitted in the period and have started
 */
public record QueueReport(
    String step,
    Capacity capacity,
    long jobsSubmitted,
    long jobsCompleted,
    @Nullable Long totalSeconds,
    long queueSeconds,
    long runSeconds,
    @Nullable Double coreSeconds,
    @Nullable Double busyCoreSeconds,
    long jobsWithoutCores,
    @Nullable Waits waits,
    List<Point> series) {

  /** The jobs at one instant; {@code completed} counts from the start of the period. */
  public record Point(Instant at, long queued, long running, long completed) {}

  /** In seconds. A percentile is the shortest wait that so many of the jobs did not exceed. */
  public record Waits(double mean, long p50, long p90, long p95, long p99, long max) {}

  public QueueReport {
    series = List.copyOf(series);
  }

  public QueueReport withNodes(int nodes) {
    return new QueueReport(
        step,
        new Capacity(nodes, capacity.cores()),
        jobsSubmitted,
        jobsCompleted,
        totalSeconds,
        queueSeconds,
        runSeconds,
        coreSeconds,
        busyCoreSeconds,
        jobsWithoutCores,
        waits,
        series);
  }

  public @Nullable Instant from() {
    return series.isEmpty() ? null : series.get(0).at();
  }

  public @Nullable Instant to() {
    return series.isEmpty() ? null : series.get(series.size() - 1).at();
  }

  public @Nullable Double usageCoefficient() {
    return ratio(runSeconds, totalSeconds);
  }

  public @Nullable Double nodeLoadCoefficient() {
    return ratio(usageCoefficient(), capacity.nodes());
  }

  public @Nullable Double serviceCoefficient() {
    return ratio((double) queueSeconds * jobsCompleted, (double) jobsSubmitted * runSeconds);
  }

  public @Nullable Double meanBusyCores() {
    Instant from = from();
    return from == null ? null : ratio(busyCoreSeconds, Duration.between(from, to()).toSeconds());
  }

  public @Nullable Double utilisationPercent() {
    Double share = ratio(meanBusyCores(), capacity.cores());
    return share == null ? null : 100 * share;
  }

  private static @Nullable Double ratio(@Nullable Number dividend, @Nullable Number divisor) {
    return dividend == null || divisor == null || divisor.doubleValue() == 0
        ? null
        : dividend.doubleValue() / divisor.doubleValue();
  }
}
