package org.jobverdict.service.disputes;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/**
 * An objection to the verdict of one run.
 *
 * @param user the job's owner
 * @param conclusion the one that was contested, given by version {@code ruleSet}
 * @param status open, accepted or rejected
 */
record Dispute(
    String id,
    String cluster,
    String job,
    @Nullable Instant submit,
    @Nullable Instant start,
    @Nullable String user,
    String conclusion,
    String ruleSet,
    String author,
    String comment,
    Instant created,
    @Schema(allowableValues = {"open", "accepted", "rejected"}) String status,
    @Nullable String decidedBy,
    @Nullable Instant decided,
    @Nullable String answer) {

  static final String OPEN = "open";
  static final String ACCEPTED = "accepted";
  static final String REJECTED = "rejected";

  /** Whether it is about this run, and not another job that has had the same id. */
  boolean concerns(JobRecord run) {
    if (!job.equals(run.id())) {
      return false;
    }
    if (submit != null) {
      return submit.equals(run.submit());
    }
    return start != null ? start.equals(run.start()) : Objects.equals(user, run.user());
  }
}
