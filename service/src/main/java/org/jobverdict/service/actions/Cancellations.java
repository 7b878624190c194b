package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;
import org.jobverdict.service.actions.Episode.Attempt;
import org.jobverdict.service.actions.Obstacle.Reason;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.slurm.Canceller;
import org.jobverdict.service.slurm.RunIdentity;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Cancels in three steps: the attempt is committed, Slurm is told once, and what Slurm then shows
 * is recorded. Whoever finds an attempt open takes only the last step, so a crash repeats no
 * request.
 */
@Component
class Cancellations {
  private static final Logger LOG = LoggerFactory.getLogger(Cancellations.class);

  /** The most time from Slurm's confirmation to the request. */
  private static final Duration JUST_BEFORE = Duration.ofSeconds(30);

  /** Accounting, which says why a completing job ended, is a moment behind the controller. */
  private static final Duration CATCHING_UP = Duration.ofMillis(500);

  private static final int MORE_LOOKS = 4;

  private final Steps steps;
  private final LastLook lastLook;
  private final Canceller slurm;
  private final Clusters clusters;
  private final Episodes episodes;
  private final Ledger ledger;
  private final Outbox outbox;
  private final Letters letters;
  private final Clock clock;

  Cancellations(
      Steps steps,
      LastLook lastLook,
      Canceller slurm,
      Clusters clusters,
      Episodes episodes,
      Ledger ledger,
      Outbox outbox,
      Letters letters,
      Clock clock) {
    this.steps = steps;
    this.lastLook = lastLook;
    this.slurm = slurm;
    this.clusters = clusters;
    this.episodes = episodes;
    this.ledger = ledger;
    this.outbox = outbox;
    this.letters = letters;
    this.clock = clock;
  }

  /** After the last look, all else is decided once more, in the transaction of the attempt. */
  Mono<Void> attempt(Sighting sighting, StoredRun run) {
    return lastLook
        .at(sighting, run)
        .flatMap(
            objection -> {
              Instant stale = clock.instant().plus(JUST_BEFORE);
              return steps
                  .take(
                      sighting,
                      (episode, zone) -> begin(sighting, episode, objection.orElse(null), zone))
                  .filter(episode -> episode.attempt() != null && clock.instant().isBefore(stale));
            })
        .flatMap(this::send);
  }

  private Mono<Episode> begin(
      Sighting sighting, Episode episode, @Nullable Obstacle objection, ZoneId zone) {
    String under = " under the policy " + sighting.policy().title() + ".";
    Action action =
        sighting.action(Action.Kind.CANCELLATION, clock.instant(), null, "Cancelled" + under);
    if (objection != null) {
      return steps.refuse(episode, objection, action);
    }
    if (action.rehearsal()) {
      return ledger
          .add(
              action.as(
                  action.kind(), action.time(), Action.UNARMED, "Would have cancelled" + under))
          .thenReturn(episode.ended());
    }
    return Mono.just(
        episode.attempting(
            new Attempt(
                requireNonNull(RunIdentity.of(sighting.job())),
                action,
                letters.noticeValues(sighting, requireNonNull(episode.warned()).first(), zone))));
  }

  private Mono<Void> send(Episode episode) {
    Attempt attempt = requireNonNull(episode.attempt());
    return slurm
        .cancel(attempt.run())
        .thenReturn(MORE_LOOKS)
        .onErrorResume(SourceFault.class, fault -> failed(episode, attempt, fault).thenReturn(0))
        .flatMap(moreLooks -> settle(episode, moreLooks));
  }

  /** The attempt stays open, since Slurm may have acted all the same. */
  private Mono<Void> failed(Episode episode, Attempt attempt, SourceFault fault) {
    LOG.warn(
        "Cancelling job {} of {} failed: {}",
        attempt.run().id(),
        attempt.run().cluster(),
        fault.getMessage());
    Obstacle obstacle = new Obstacle(Reason.SLURM, String.valueOf(fault.getMessage()));
    return whileOpen(
        episode,
        stored ->
            steps.refuse(stored, obstacle, attempt.action()).map(next -> next.attempting(attempt)));
  }

  /** Asks Slurm what became of an open attempt, and records it once that is certain. */
  Mono<Void> settle(Episode episode) {
    return settle(episode, 0);
  }

  private Mono<Void> settle(Episode episode, int moreLooks) {
    Attempt attempt = requireNonNull(episode.attempt());
    return Mono.defer(() -> slurm.check(attempt.run()))
        .flatMap(
            check ->
                check.status() == Canceller.Status.UNREACHABLE && moreLooks > 0
                    ? Mono.delay(CATCHING_UP).then(settle(episode, moreLooks - 1))
                    : whileOpen(episode, stored -> outcome(stored, attempt, check)));
  }

  private Mono<Episode> outcome(Episode episode, Attempt attempt, Canceller.Check check) {
    Action action = attempt.action();
    return switch (check.status()) {
      case CANCELLED ->
          outbox
              .add(Letters.notice(action, attempt.notice()))
              .flatMap(mail -> ledger.add(action, mail, null, null))
              .thenReturn(episode.ended());
      case ENDED, OTHER_RUN ->
          steps
              .refuse(episode, new Obstacle(Reason.SLURM, check.detail()), action)
              .map(Episode::ended);
      case SAME_RUN ->
          attempt.inFlight(clock.instant())
              ? Mono.empty()
              : steps.refuse(
                  episode, new Obstacle(Reason.SLURM, "Slurm did not cancel the job."), action);
      case UNREACHABLE -> Mono.empty();
    };
  }

  /** Another instance may have settled it meanwhile. */
  private Mono<Void> whileOpen(Episode episode, Function<Episode, Mono<Episode>> change) {
    Instant begun = requireNonNull(episode.attempt()).action().time();
    return clusters.locked(
        episode.key().cluster(),
        cluster ->
            episodes
                .find(episode.key())
                .filter(
                    stored ->
                        stored.attempt() != null && stored.attempt().action().time().equals(begun))
                .flatMap(
                    stored ->
                        change.apply(stored).flatMap(next -> episodes.replace(stored, next))));
  }
}
