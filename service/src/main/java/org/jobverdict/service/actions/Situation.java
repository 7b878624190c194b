package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.service.actions.Episode.Warned;
import org.jobverdict.service.actions.Holds.Hold;
import org.jobverdict.service.actions.Obstacle.Reason;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.policies.Policy;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a policy's next step about a run, as a pure function.
 *
 * @param mail of the episode's last warning
 * @param mailable whether a mail server is configured
 * @param blindSpell the longest time between two windows that leaves the warnings standing
 */
record Situation(
    Sighting sighting,
    @Nullable Hold hold,
    Ledger.Past past,
    @Nullable Mail mail,
    boolean mailable,
    ActionSettings settings,
    Duration blindSpell,
    Instant now) {

  Step next(Episode episode) {
    Warned warned = episode.warned();
    if (episode.over() || past.cancelled() || (warned == null && sighting.problem() == null)) {
      return new Step.Rest(episode);
    }
    if (past.kept()) {
      return refuse(episode.unwarned(), Reason.KEPT, "The job was kept on request.");
    }
    if (hold != null && hold.end().isAfter(reliedOnSince(warned))) {
      return new Step.Refuse(episode.unwarned(), hold.obstacle());
    }
    String doubt = sighting.doubt();
    if (doubt != null) {
      return overdue(requireNonNull(warned))
          ? refuse(episode, Reason.STALE, doubt)
          : new Step.Rest(episode);
    }
    if (sighting.problem() == null) {
      // A new window is asked for, or a job that hovers at a threshold is mailed in every round.
      return new Step.Recover(episode.afreshFrom(now));
    }
    if (sighting.excused()) {
      return refuse(episode.unwarned(), Reason.EXCUSED, "A rule excuses the job.");
    }
    Instant from = sighting.measured().from();
    if (from.isBefore(episode.afresh())) {
      return new Step.Rest(episode);
    }
    // Unseen, the job may have worked, and its owner would rightly think the warning settled.
    return warned == null || from.isAfter(warned.seenUntil().plus(blindSpell))
        ? warn(episode.unwarned())
        : afterWarning(episode.seen(sighting.measured().to()), warned);
  }

  private Instant reliedOnSince(@Nullable Warned warned) {
    Instant window = sighting.doubt() == null ? sighting.measured().from() : now;
    return warned == null ? window : ObjectUtils.min(window, warned.first());
  }

  private Step afterWarning(Episode episode, Warned warned) {
    Policy policy = sighting.policy();
    Instant accepted = mail == null ? null : mail.accepted();
    Instant told = policy.armed() ? accepted : warned.last();
    if (told == null) {
      return untold(episode, warned);
    }
    boolean allGiven = warned.count() >= policy.warnings();
    if (allGiven && !policy.cancel()) {
      return new Step.Rest(episode.ended());
    }
    Instant due = told.plus(policy.grace());
    if (now.isBefore(due)) {
      return overdue(warned)
          ? refuse(episode, Reason.GRACE, "The grace period lasts until " + due + ".")
          : new Step.Rest(episode);
    }
    if (!allGiven) {
      return warn(episode);
    }
    // The owner has until the deadline, so series that end before it do not tell enough.
    Instant deadline = ObjectUtils.max(due, past.promised());
    if (requireNonNull(sighting.measured().measuredUntil()).isBefore(deadline)) {
      return new Step.Rest(episode);
    }
    return past.cancellations() >= settings.hourlyCap()
        ? refuse(
            episode,
            Reason.CAP,
            "The cap of " + settings.hourlyCap() + " cancellations in an hour was reached.")
        : new Step.Cancel(episode);
  }

  private Step untold(Episode episode, Warned warned) {
    if (mail != null && mail.state() == Mail.State.WAITING) {
      return overdue(warned)
          ? refuse(episode, Reason.MAIL, "The mail server has not accepted the warning yet.")
          : new Step.Rest(episode);
    }
    String cause = mail == null ? "" : requireNonNullElse(mail.error(), "");
    return refuse(
        episode.afreshFrom(now), Reason.MAIL, ("The warning was not delivered. " + cause).strip());
  }

  private Step warn(Episode episode) {
    if (sighting.policy().armed() && !mailable) {
      return refuse(episode, Reason.MAIL, "No mail server is configured.");
    }
    // A second warning is never held back, or an array's first ones would use up every hour's
    // share.
    return episode.warned() == null && past.warnings() >= settings.hourlyWarnings()
        ? refuse(
            episode,
            Reason.CAP,
            "Its owner has had " + settings.hourlyWarnings() + " warnings within an hour.")
        : new Step.Warn(episode);
  }

  /** Whether the next step would be due, had the warning gone out at once. */
  private boolean overdue(Warned warned) {
    return !now.isBefore(warned.last().plus(sighting.policy().grace()));
  }

  private static Step refuse(Episode episode, Reason reason, String detail) {
    return new Step.Refuse(episode, new Obstacle(reason, detail));
  }
}
