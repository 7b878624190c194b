package org.jobverdict.facts.queue;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up a queue report from jobs in any order. It keeps three counts for each step and, for exact
 * percentiles, one number for each job that started. Not thread-safe.
 */
public final class QueueTally {
  private static final long NEVER = Long.MAX_VALUE;

  private final QueuePeriod period;
  private final String step;
  private final long[] points;

  // The change of each count at each point; the extra place takes what comes after the last.
  private final long[] queued;
  private final long[] running;
  private final long[] completed;

  private final LongStream.Builder waits = LongStream.builder();
  private long jobsSubmitted;
  private long jobsCompleted;
  private long earliestSubmit = NEVER;
  private long latestEnd;
  private long queueSeconds;
  private long runSeconds;
  private double coreSeconds;
  private double busyCoreSeconds;
  private long jobsWithCores;
  private long jobsWithoutCores;

  /**
   * Prepares the steps.
   *
   * @param span of the jobs that the period concerns; needed only if it has an open end, and null
   *     if there are none
   * @throws QueuePeriod.TooManyStepsException if the step is too short
   */
  public QueueTally(QueuePeriod period, @Nullable QueueSpan span) {
    QueuePeriod.Points laidOut = period.points(span);
    this.period = period;
    step = laidOut.step().toString();
    points = laidOut.seconds();
    queued = new long[points.length + 1];
    running = new long[points.length + 1];
    completed = new long[points.length + 1];
  }

  /** The report of jobs that can be gone through twice. */
  public static QueueReport report(
      Supplier<Stream<QueueJob>> jobs, QueuePeriod period, Capacity capacity) {
    QueueSpan span =
        period.from() != null && period.to() != null
            ? null
            : jobs.get()
                .filter(period::concerns)
                .map(QueueSpan::of)
                .reduce(QueueSpan::with)
                .orElse(null);
    QueueTally tally = new QueueTally(period, span);
    jobs.get().forEach(tally::add);
    return tally.finish(capacity);
  }

  /** Passes over a job that the period does not concern. */
  public void add(QueueJob job) {
    if (points.length == 0 || !period.concerns(job)) {
      return;
    }
    long submit = job.submit().getEpochSecond();
    long left = job.left() == null ? NEVER : job.left().getEpochSecond();
    boolean own = period.saw(job.submit());
    if (own) {
      jobsSubmitted++;
      earliestSubmit = Math.min(earliestSubmit, submit);
    }
    if (job.start() == null) {
      // One that ran at an unknown time did not wait until its end.
      count(queued, submit, job.end() == null ? left : submit);
      return;
    }
    long start = job.start().getEpochSecond();
    long end = Math.max(start, job.end() == null ? left : job.end().getEpochSecond());
    count(queued, submit, start);
    addRun(start, end, job.cores());
    if (job.end() != null && end >= points[0]) {
      completed[place(end)]++;
    }
    if (own) {
      // Clocks that disagree can put a start before its submit time.
      long wait = Math.max(0, start - submit);
      waits.add(wait);
      if (job.end() != null) {
        jobsCompleted++;
        latestEnd = Math.max(latestEnd, end);
        queueSeconds += wait;
        runSeconds += end - start;
        coreSeconds += job.cores() == null ? 0 : (double) job.cores() * (end - start);
      }
    }
  }

  /** May be called once. */
  public QueueReport finish(Capacity capacity) {
    boolean coresKnown = jobsWithCores > 0 || jobsWithoutCores == 0;
    return new QueueReport(
        step,
        capacity,
        jobsSubmitted,
        jobsCompleted,
        jobsCompleted == 0 ? null : Math.max(0, latestEnd - earliestSubmit),
        queueSeconds,
        runSeconds,
        coresKnown ? coreSeconds : null,
        coresKnown ? busyCoreSeconds : null,
        jobsWithoutCores,
        percentiles(waits.build().toArray()),
        series());
  }

  private void addRun(long start, long end, @Nullable Integer cores) {
    count(running, start, end);
    if (cores == null) {
      jobsWithoutCores++;
    } else {
      jobsWithCores++;
      long inside = Math.min(end, points[points.length - 1]) - Math.max(start, points[0]);
      busyCoreSeconds += (double) cores * Math.max(0, inside);
    }
  }

  private void count(long[] changes, long from, long until) {
    if (from < until) {
      changes[place(from)]++;
      changes[place(until)]--;
    }
  }

  /** The first point that is not before the time. */
  private int place(long second) {
    int found = Arrays.binarySearch(points, second);
    return found >= 0 ? found : -found - 1;
  }

  private List<QueueReport.Point> series() {
    List<QueueReport.Point> series = new ArrayList<>(points.length);
    QueueReport.Point point = new QueueReport.Point(Instant.EPOCH, 0, 0, 0);
    for (int i = 0; i < points.length; i++) {
      point =
          new QueueReport.Point(
              Instant.ofEpochSecond(points[i]),
              point.queued() + queued[i],
              point.running() + running[i],
              point.completed() + completed[i]);
      series.add(point);
    }
    return series;
  }

  private static QueueReport.@Nullable Waits percentiles(long[] waits) {
    if (waits.length == 0) {
      return null;
    }
    Arrays.sort(waits);
    return new QueueReport.Waits(
        (double) Arrays.stream(waits).sum() / waits.length,
        percentile(waits, 50),
        percentile(waits, 90),
        percentile(waits, 95),
        percentile(waits, 99),
        percentile(waits, 100));
  }

  private static long percentile(long[] sorted, int percent) {
    return sorted[(int) (((long) sorted.length * percent + 99) / 100) - 1];
  }
}
