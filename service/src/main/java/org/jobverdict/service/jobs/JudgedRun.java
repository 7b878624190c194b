package org.jobverdict.service.jobs;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** A run with its verdict, ready to be written. */
record JudgedRun(
    int run,
    String recordsJson,
    Verdict verdict,
    String verdictJson,
    @Nullable String application,
    ZoneId zone) {

  JobRecord job() {
    return verdict.job();
  }

  Instant listedAt() {
    JobRecord job = job();
    return Objects.requireNonNullElse(
        Known.first(Known.first(job.endedAt(), job.end()), Known.first(job.start(), job.submit())),
        Instant.EPOCH);
  }

  @Nullable LocalDate month() {
    Instant ended = job().endedAt();
    return ended == null ? null : LocalDate.ofInstant(ended, zone).withDayOfMonth(1);
  }
}
