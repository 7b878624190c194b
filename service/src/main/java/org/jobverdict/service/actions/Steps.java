package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.policies.Policies;
import org.jobverdict.service.policies.Policy;
import org.jobverdict.service.settings.RunningInterval;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Decides a step and records it with its mail, in one transaction under the cluster's lock. */
@Component
class Steps {
  private final Clusters clusters;
  private final Policies policies;
  private final Episodes episodes;
  private final Holds holds;
  private final Ledger ledger;
  private final Outbox outbox;
  private final Letters letters;
  private final ActionSettings settings;
  private final Duration blindSpell;
  private final Clock clock;

  Steps(
      Clusters clusters,
      Policies policies,
      Episodes episodes,
      Holds holds,
      Ledger ledger,
      Outbox outbox,
      Letters letters,
      ActionSettings settings,
      RunningInterval pace,
      Clock clock) {
    this.clusters = clusters;
    this.policies = policies;
    this.episodes = episodes;
    this.holds = holds;
    this.ledger = ledger;
    this.outbox = outbox;
    this.letters = letters;
    this.settings = settings;
    this.blindSpell = pace.runningInterval().multipliedBy(2).plusMinutes(1);
    this.clock = clock;
  }

  /** Takes any step but a cancellation, and tells whether one is due. */
  Mono<Boolean> take(Sighting sighting) {
    return take(sighting, (episode, zone) -> Mono.just(episode)).hasElement();
  }

  /**
   * Takes no step if the policy has changed since the sighting. Empty unless a cancellation is due.
   *
   * @param cancel gives the next episode then, within the transaction
   */
  Mono<Episode> take(Sighting sighting, BiFunction<Episode, ZoneId, Mono<Episode>> cancel) {
    Policy policy = sighting.policy();
    return clusters.locked(
        sighting.key().cluster(),
        cluster ->
            policies
                .find(policy.id())
                .filter(current -> current.version() == policy.version())
                .flatMap(current -> episodes.find(sighting.key()).singleOptional())
                .filter(stored -> stored.map(Episode::attempt).isEmpty())
                .flatMap(stored -> take(sighting, stored.orElse(null), cluster, cancel)));
  }

  private Mono<Episode> take(
      Sighting sighting,
      @Nullable Episode stored,
      Cluster cluster,
      BiFunction<Episode, ZoneId, Mono<Episode>> cancel) {
    Episode episode = Episode.under(sighting.policy(), sighting.key(), stored);
    Instant now = clock.instant();
    return situation(sighting, episode, now)
        .map(situation -> situation.next(episode))
        .flatMap(
            step ->
                (step instanceof Step.Cancel
                        ? cancel.apply(step.episode(), cluster.zone())
                        : carryOut(step, sighting, cluster.zone(), now))
                    .delayUntil(next -> episodes.replace(stored, next))
                    .filter(next -> step instanceof Step.Cancel));
  }

  private Mono<Situation> situation(Sighting sighting, Episode episode, Instant now) {
    Mono<Optional<Mail>> mail =
        Mono.justOrEmpty(episode.mail()).flatMap(id -> outbox.find(id)).singleOptional();
    return holds
        .latest(sighting.job(), sighting.key().start(), now)
        .zipWhen(hold -> ledger.past(sighting, now))
        .zipWhen(
            both -> mail,
            (both, last) ->
                new Situation(
                    sighting,
                    both.getT1().orElse(null),
                    both.getT2(),
                    last.orElse(null),
                    outbox.configured(),
                    settings,
                    blindSpell,
                    now));
  }

  private Mono<Episode> carryOut(Step step, Sighting sighting, ZoneId zone, Instant now) {
    if (step instanceof Step.Refuse refuse) {
      return refuse(
          step.episode(), refuse.obstacle(), sighting.action(Action.Kind.REFUSAL, now, null, ""));
    }
    if (step instanceof Step.Recover) {
      String detail = "The problem no longer shows, so the warnings no longer count.";
      return ledger
          .add(sighting.action(Action.Kind.RECOVERY, now, null, detail))
          .thenReturn(step.episode());
    }
    return step instanceof Step.Warn
        ? warn(sighting, step.episode(), zone, now)
        : Mono.just(step.episode());
  }

  /** Records it about the run of that action, unless the episode's last refusal was the same. */
  Mono<Episode> refuse(Episode episode, Obstacle obstacle, Action about) {
    Action refusal =
        about.as(Action.Kind.REFUSAL, clock.instant(), obstacle.reason().word(), obstacle.detail());
    return (obstacle.reason() == episode.refusal() ? Mono.<Void>empty() : ledger.add(refusal))
        .thenReturn(episode.refused(obstacle.reason()));
  }

  private Mono<Episode> warn(Sighting sighting, Episode episode, ZoneId zone, Instant now) {
    Policy policy = sighting.policy();
    Instant seen = sighting.measured().to();
    int number = requireNonNull(episode.withWarning(now, null, seen).warned()).count();
    Instant cancelAfter =
        policy.cancel()
            ? now.plus(policy.grace().multipliedBy(policy.warnings() - number + 1L))
            : null;
    String which =
        "%d of %d under the policy %s.".formatted(number, policy.warnings(), policy.title());
    if (!policy.armed()) {
      Action warning =
          sighting.action(
              Action.Kind.WARNING, now, Action.UNARMED, "Would have sent warning " + which);
      return ledger
          .add(warning, null, cancelAfter, null)
          .thenReturn(episode.withWarning(now, null, seen));
    }
    Action warning = sighting.action(Action.Kind.WARNING, now, null, "Warning " + which);
    String secret = policy.cancel() && policy.ownerMayKeep() ? Secrets.linkSecret() : null;
    return outbox
        .add(letters.warning(sighting, number, cancelAfter, secret, zone, now))
        .delayUntil(
            mail ->
                ledger.add(
                    warning, mail, cancelAfter, secret == null ? null : Secrets.sha256(secret)))
        .map(mail -> episode.withWarning(now, mail, seen));
  }
}
