package org.jobverdict.service.actions;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.policies.Policy;
import org.jobverdict.service.slurm.RunIdentity;
import org.jspecify.annotations.Nullable;

/**
 * How far a policy has come with a run. It is stored under the names of its components.
 *
 * @param terms changes when earlier warnings were given on other terms
 * @param warned null while no warning counts
 * @param afresh no window that begins earlier counts
 * @param refusal the reason that was recorded last, so that it is not recorded in every round
 * @param over whether the policy has done all that it will
 * @param attempt a cancellation that Slurm may have been told of, and whose outcome is open
 */
record Episode(
    Key key,
    String terms,
    @Nullable Warned warned,
    Instant afresh,
    Obstacle.@Nullable Reason refusal,
    boolean over,
    @Nullable Attempt attempt) {

  /** A requeued job has another start. */
  record Key(String cluster, String job, Instant start, String policy) {}

  /**
   * @param mail of the last warning; null in a rehearsal
   * @param seenUntil the end of the latest window that showed the problem
   */
  record Warned(int count, Instant first, Instant last, @Nullable Long mail, Instant seenUntil) {}

  /** All that recording the cancellation takes, should another instance have to do it. */
  record Attempt(RunIdentity run, Action action, Map<String, Object> notice) {
    private static final Duration IN_FLIGHT = Duration.ofMinutes(2);

    /** Whether its request may still take effect, even if it got no answer. */
    boolean inFlight(Instant now) {
      return now.isBefore(action.time().plus(IN_FLIGHT));
    }
  }

  /** Null for a job whose start is not known. */
  static @Nullable Key key(JobRecord job, Policy policy) {
    Instant start = job.start();
    return start == null ? null : new Key(job.cluster(), job.id(), start, policy.id());
  }

  /** The stored one, if it was begun on the policy's present terms, or else a new one. */
  static Episode under(Policy policy, Key key, @Nullable Episode stored) {
    String terms = policy.armed() ? "armed " + policy.armedSince() : "draft " + policy.version();
    return stored != null && stored.terms.equals(terms)
        ? stored
        : new Episode(key, terms, null, Instant.EPOCH, null, false, null);
  }

  @Nullable Long mail() {
    return warned == null ? null : warned.mail();
  }

  Episode withWarning(Instant now, @Nullable Long mail, Instant seenUntil) {
    Warned next =
        warned == null
            ? new Warned(1, now, now, mail, seenUntil)
            : new Warned(warned.count() + 1, warned.first(), now, mail, seenUntil);
    return new Episode(key, terms, next, afresh, null, false, null);
  }

  Episode seen(Instant until) {
    Warned next =
        warned == null
            ? null
            : new Warned(warned.count(), warned.first(), warned.last(), warned.mail(), until);
    return new Episode(key, terms, next, afresh, refusal, over, attempt);
  }

  /** No warning counts any more. */
  Episode unwarned() {
    return afreshFrom(afresh);
  }

  /** No warning counts any more, and no window that begins before that time. */
  Episode afreshFrom(Instant time) {
    return new Episode(key, terms, null, time, refusal, over, attempt);
  }

  Episode refused(Obstacle.Reason reason) {
    return new Episode(key, terms, warned, afresh, reason, over, null);
  }

  Episode attempting(Attempt next) {
    return new Episode(key, terms, warned, afresh, refusal, over, next);
  }

  Episode ended() {
    return new Episode(key, terms, warned, afresh, refusal, true, null);
  }
}
