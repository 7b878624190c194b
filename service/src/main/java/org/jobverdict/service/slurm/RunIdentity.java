package org.jobverdict.service.slurm;

import java.time.Instant;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/**
 * What tells one run from every other, since Slurm reuses ids and a requeued job keeps its own.
 *
 * @param id as accounting shows it, such as {@code 4711}, {@code 4711_3} or {@code 4711+1}
 */
public record RunIdentity(
    String cluster,
    String id,
    @Nullable String rawId,
    String user,
    @Nullable Instant submit,
    Instant start) {

  /** Null if the record does not say whose run it is or when it began. */
  public static @Nullable RunIdentity of(JobRecord job) {
    return job.user() == null || job.start() == null
        ? null
        : new RunIdentity(
            job.cluster(), job.id(), job.rawId(), job.user(), job.submit(), job.start());
  }
}
