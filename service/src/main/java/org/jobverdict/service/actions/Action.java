package org.jobverdict.service.actions;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a policy did, or did not do, about one run. It is kept for ever.
 *
 * @param rehearsal whether the policy was unarmed, so that nothing was sent or cancelled
 * @param reason the word for what stood in the way; null unless something did
 * @param detail a sentence for people
 * @param conclusion the policy's problem that the window showed, if it showed one
 * @param evidence null where nothing was measured for it
 * @param mail the id of the warning's mail, or of the notice of cancellation
 * @param cancelAfter the time before which a warning promised not to cancel
 * @param secondsLeft of the time limit; null without one
 */
record Action(
    long id,
    String cluster,
    String job,
    @Nullable Instant submit,
    Instant start,
    String user,
    String policy,
    int policyVersion,
    Kind kind,
    boolean rehearsal,
    Instant time,
    @Nullable String reason,
    String detail,
    @Nullable String conclusion,
    @Nullable Evidence evidence,
    @Nullable Long mail,
    @Nullable Instant cancelAfter,
    @Nullable Integer cores,
    @Nullable Integer gpus,
    @Nullable Long secondsLeft) {

  /** The reason of a warning or cancellation that was only rehearsed. */
  static final String UNARMED = "unarmed";

  /** What happened. */
  enum Kind {
    WARNING,
    CANCELLATION,
    /** The next warning, or the cancellation, was held back. */
    REFUSAL,
    /** The problem no longer shows, so earlier warnings no longer count. */
    RECOVERY,
    /** The owner asked to keep the job. */
    KEEP;

    /** The spelling in JSON and SQL. */
    @JsonValue
    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Another action about the same run, on the same evidence. */
  Action as(Kind other, Instant when, @Nullable String why, String words) {
    return new Action(
        0,
        cluster,
        job,
        submit,
        start,
        user,
        policy,
        policyVersion,
        other,
        rehearsal,
        when,
        why,
        words,
        conclusion,
        evidence,
        null,
        null,
        cores,
        gpus,
        secondsLeft);
  }

  /** Whether it is about this run, and not another that has had the same id. */
  boolean concerns(JobRecord run) {
    return job.equals(run.id())
        && ((submit != null && run.submit() != null)
            ? submit.equals(run.submit())
            : start.equals(run.start()));
  }
}
