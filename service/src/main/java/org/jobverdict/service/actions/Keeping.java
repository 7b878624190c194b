package org.jobverdict.service.actions;

import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.policies.Policies;
import org.jobverdict.service.policies.Policy;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Requests to keep a warned job. One holds until the run ends. */
@Component
class Keeping {
  private final Actions actions;
  private final Episodes episodes;
  private final Ledger ledger;
  private final Policies policies;
  private final StoredRuns runs;
  private final Clusters clusters;
  private final AuditLog audit;
  private final Clock clock;

  /** Whether a request to keep a job would now have an effect, and if not, why. */
  record Prospect(boolean possible, @Nullable String obstacle) {}

  Keeping(
      Actions actions,
      Episodes episodes,
      Ledger ledger,
      Policies policies,
      StoredRuns runs,
      Clusters clusters,
      AuditLog audit,
      Clock clock) {
    this.actions = actions;
    this.episodes = episodes;
    this.ledger = ledger;
    this.policies = policies;
    this.runs = runs;
    this.clusters = clusters;
    this.audit = audit;
    this.clock = clock;
  }

  /** The warning whose link has that secret. */
  Mono<Action> linked(String secret) {
    return actions
        .withKeepHash(Secrets.sha256(secret))
        .switchIfEmpty(
            Mono.error(
                () -> Refusal.notFound("This link is not known. Check that it was copied whole.")));
  }

  /** The request that stands, if any. Fails with 409 if the owner can make none. */
  Mono<Action> standing(Action warning) {
    return standing(warning, Ledger.BY_OWNER);
  }

  Mono<Action> keepByLink(Action warning) {
    return keep(warning, Ledger.BY_OWNER, warning.user());
  }

  Mono<Action> keep(JobRecord job, Caller caller) {
    return lastWarning(job, caller).flatMap(warning -> keep(warning, by(caller), caller.name()));
  }

  /** Changes nothing. */
  Mono<Prospect> prospect(JobRecord job, Caller caller) {
    return lastWarning(job, caller)
        .flatMap(warning -> standing(warning, by(caller)))
        .map(keep -> new Prospect(false, keep.detail()))
        .defaultIfEmpty(new Prospect(true, null))
        .onErrorResume(
            Refusal.class, refusal -> Mono.just(new Prospect(false, refusal.getMessage())));
  }

  private static String by(Caller caller) {
    return caller.user() == null ? Ledger.BY_STAFF : Ledger.BY_OWNER;
  }

  private Mono<Action> lastWarning(JobRecord job, Caller caller) {
    if (caller.user() != null && !Objects.equals(caller.user(), job.user())) {
      return Mono.error(
          new Refusal(HttpStatus.FORBIDDEN, "Only its owner or staff can keep a job."));
    }
    return actions
        .taken(job.cluster(), List.of(job.id()))
        .filter(action -> action.kind() == Action.Kind.WARNING && action.concerns(job))
        .takeLast(1)
        .next()
        .switchIfEmpty(Mono.error(() -> Refusal.conflict("The job has had no warning.")));
  }

  private Mono<Action> keep(Action warning, String by, String actor) {
    String detail = by.equals(Ledger.BY_OWNER) ? "Its owner kept the job." : "Staff kept the job.";
    Mono<Action> added =
        ledger
            .add(warning.as(Action.Kind.KEEP, clock.instant(), by, detail))
            .then(standing(warning, by));
    return clusters.locked(
        warning.cluster(),
        locked ->
            standing(warning, by)
                .switchIfEmpty(
                    audit.recording(
                        actor,
                        added,
                        keep ->
                            new AuditLog.Change(
                                "actions.keep",
                                keep.job(),
                                "On " + keep.cluster() + ". " + detail))));
  }

  private Mono<Action> standing(Action warning, String by) {
    Flux<Action> history =
        actions
            .ofJobs(warning.cluster(), List.of(warning.job()))
            .filter(action -> !action.rehearsal() && action.start().equals(warning.start()));
    Flux<JobRecord> running =
        runs.withIds(warning.cluster(), List.of(warning.job()))
            .map(StoredRun::job)
            .filter(job -> job.unfinished() && warning.start().equals(job.start()));
    return refuseIf(
            history.any(action -> action.kind() == Action.Kind.CANCELLATION),
            "The job has been cancelled already.")
        .then(
            refuseIf(
                episodes.attempt(warning).map(attempt -> attempt.inFlight(clock.instant())),
                "It is too late: the job is being cancelled. If it still runs in two minutes, try again."))
        .then(refuseIf(running.hasElements().map(found -> !found), "The job has ended."))
        .then(
            refuseIf(
                policies
                    .find(warning.policy())
                    .map(Policy::ownerMayKeep)
                    .map(may -> !may && by.equals(Ledger.BY_OWNER)),
                "The policy does not let owners keep their jobs. Ask the cluster's support."))
        .thenMany(history)
        .filter(action -> action.kind() == Action.Kind.KEEP)
        .filter(keep -> by.equals(keep.reason()) || Ledger.BY_STAFF.equals(keep.reason()))
        .next();
  }

  private static Mono<Void> refuseIf(Mono<Boolean> condition, String detail) {
    return condition.flatMap(holds -> holds ? Mono.error(Refusal.conflict(detail)) : Mono.empty());
  }
}
