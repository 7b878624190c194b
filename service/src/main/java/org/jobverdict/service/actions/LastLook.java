package org.jobverdict.service.actions;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.service.actions.Obstacle.Reason;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.metrics.RecentWindow;
import org.jobverdict.service.metrics.RecentWindows;
import org.jobverdict.service.slurm.Canceller;
import org.jobverdict.service.slurm.RunIdentity;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Asks the series, the mail server and Slurm, in that order, just before a cancellation. */
@Component
class LastLook {
  private final RecentWindows windows;
  private final Outbox outbox;
  private final Canceller slurm;
  private final ActionSettings settings;

  LastLook(RecentWindows windows, Outbox outbox, Canceller slurm, ActionSettings settings) {
    this.windows = windows;
    this.outbox = outbox;
    this.slurm = slurm;
    this.settings = settings;
  }

  /** The first objection. A rehearsal asks only the series. */
  Mono<Optional<Obstacle>> at(Sighting sighting, StoredRun run) {
    Mono<Obstacle> series = series(sighting, run);
    return (sighting.policy().armed()
            ? Flux.concat(series, mailServer(), Mono.defer(() -> identity(sighting))).next()
            : series)
        .singleOptional();
  }

  /** The mean of a long window hides a job that has just gone back to work. */
  private Mono<Obstacle> series(Sighting sighting, StoredRun run) {
    Duration length = ObjectUtils.min(settings.shortWindow(), sighting.policy().window());
    return windows.judge(run, length).single().mapNotNull(latest -> objection(sighting, latest));
  }

  private static @Nullable Obstacle objection(Sighting sighting, RecentWindow latest) {
    String doubt = latest.doubt();
    if (doubt != null) {
      return new Obstacle(Reason.STALE, doubt);
    }
    // A rule may need a longer run than this, so its silence alone proves no work.
    boolean working =
        sighting.policy().matched(latest.verdict()) == null
            && Stream.of(MetricNames.CPU, MetricNames.GPU, MetricNames.GPU_MEMORY)
                .anyMatch(name -> Census.use(latest, name) > Census.use(sighting.measured(), name));
    return working
        ? new Obstacle(Reason.WORKING, "The job has been busier since " + latest.from() + ".")
        : null;
  }

  private Mono<Obstacle> mailServer() {
    return Mono.defer(outbox::reachable)
        .filter(reachable -> !reachable)
        .map(
            no ->
                new Obstacle(
                    Reason.MAIL, "The mail server is down, so its owner could not be told."));
  }

  private Mono<Obstacle> identity(Sighting sighting) {
    RunIdentity run = RunIdentity.of(sighting.job());
    if (run == null) {
      return Mono.just(new Obstacle(Reason.SLURM, "Its record does not identify a run of Slurm."));
    }
    return slurm
        .check(run)
        .single()
        .filter(check -> check.status() != Canceller.Status.SAME_RUN)
        .map(check -> new Obstacle(Reason.SLURM, check.detail()));
  }
}
