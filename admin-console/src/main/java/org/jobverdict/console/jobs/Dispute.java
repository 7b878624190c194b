package org.jobverdict.console.jobs;

import java.time.Instant;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/** An objection to the verdict of one run, as the API gives it. */
public record Dispute(
    String id,
    String job,
    @Nullable Instant submit,
    @Nullable Instant start,
    @Nullable String user,
    String conclusion,
    String ruleSet,
    String author,
    String comment,
    Instant created,
    String status,
    @Nullable String decidedBy,
    @Nullable Instant decided,
    @Nullable String answer) {
  /** Whether it is about this run, and not another that has had the same id. */
  boolean concerns(JobRecord run) {
    if (submit != null) {
      return submit.equals(run.submit());
    }
    return start != null ? start.equals(run.start()) : Objects.equals(user, run.user());
  }

  public boolean open() {
    return status.equals("open");
  }

  public boolean accepted() {
    return status.equals("accepted");
  }
}
