package org.jobverdict.facts.queue;

import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/**
 * What the queue report needs of a run.
 *
 * @param start null unless it started, at a time that is known
 * @param end null unless it ran and ended
 * @param left the last that was seen of it; null while it waits or runs
 */
public record QueueJob(
    Instant submit,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable Instant left,
    @Nullable Integer cores) {

  /** Null for a job without a submit time, which belongs to no period. */
  public static @Nullable QueueJob of(JobRecord job) {
    return job.submit() == null
        ? null
        : new QueueJob(job.submit(), job.startedAt(), job.endedAt(), leftOf(job), job.cores());
  }

  /** The latest of its times; null while it waits or runs. */
  public static @Nullable Instant leftOf(JobRecord job) {
    boolean over =
        job.state() == null ? job.end() != null || job.endedAt() != null : job.state().finished();
    // One that runs, but does not say since when, can be counted neither as waiting nor as running.
    return !over && (job.start() != null || job.neverStarted())
        ? null
        : Stream.of(job.submit(), job.start(), job.end(), job.endedAt())
            .filter(Objects::nonNull)
            .reduce(Instant.EPOCH, QueueJob::later);
  }

  /** The latest time at which its record shows something to happen. */
  Instant lastEvent() {
    return left != null ? left : start == null ? submit : later(submit, start);
  }

  static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }
}
