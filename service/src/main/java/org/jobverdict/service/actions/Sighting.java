package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.metrics.RecentWindow;
import org.jobverdict.service.policies.Policy;
import org.jspecify.annotations.Nullable;

/**
 * A running job that a policy covers, as one round saw it.
 *
 * @param runOutcome of the whole run so far
 * @param window null if the job has none
 */
record Sighting(
    Episode.Key key,
    Policy policy,
    JobRecord job,
    String runOutcome,
    @Nullable String runConclusion,
    @Nullable RecentWindow window) {

  /** Why the window proves nothing either way; null if it can be relied on. */
  @Nullable String doubt() {
    if (window == null) {
      return "The job's series cannot be told from those of others.";
    }
    if (!window.fresh()) {
      return window.doubt();
    }
    if (!window.whole()) {
      return "The job is younger than the window.";
    }
    return window.verdict().outcome() == Outcome.UNKNOWN || !window.verdict().failures().isEmpty()
        ? "The rules could not judge the window."
        : null;
  }

  /** The policy's first problem in a window that can be relied on, be it excused or not. */
  @Nullable Conclusion problem() {
    if (window == null || doubt() != null) {
      return null;
    }
    return window.verdict().conclusions().stream()
        .filter(each -> each.kind() == Conclusion.Kind.PROBLEM)
        .filter(each -> policy.conclusions().contains(each.id()))
        .findFirst()
        .orElse(null);
  }

  boolean excused() {
    return runOutcome.equals(Outcome.EXCUSED.word())
        || (window != null && window.verdict().outcome() == Outcome.EXCUSED);
  }

  /** Only where there is no {@link #doubt}. */
  RecentWindow measured() {
    return requireNonNull(window);
  }

  String user() {
    return requireNonNull(job.user());
  }

  /** A record of this job that has no id yet, and no mail. */
  Action action(Action.Kind kind, Instant now, @Nullable String reason, String detail) {
    Conclusion problem = problem();
    Long limit = job.timeLimitSeconds();
    return new Action(
        0,
        key.cluster(),
        key.job(),
        job.submit(),
        key.start(),
        user(),
        policy.id(),
        policy.version(),
        kind,
        !policy.armed(),
        now,
        reason,
        detail,
        problem == null ? null : problem.id(),
        evidence(problem),
        null,
        null,
        job.cores(),
        job.gpus(),
        limit == null
            ? null
            : Math.max(0, key.start().getEpochSecond() + limit - now.getEpochSecond()));
  }

  private @Nullable Evidence evidence(@Nullable Conclusion problem) {
    if (window == null) {
      return null;
    }
    return new Evidence(
        window.from(),
        window.to(),
        window.measuredUntil(),
        window.metrics(),
        window.verdict().ruleSet(),
        window.verdict().outcome().word(),
        problem == null ? null : problem.title(),
        problem == null ? null : problem.advice(),
        runOutcome,
        runConclusion);
  }
}
