package org.jobverdict.service.actions;

import java.time.Clock;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.actions.Holds.Hold;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.mail.MailGate;
import org.jobverdict.service.policies.Policies;
import org.jobverdict.service.policies.Policy;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Holds a waiting warning that has lost its ground, until the next round withdraws it. A notice of
 * cancellation is never held: the owner must learn of it.
 */
@Component
class WarningGate implements MailGate {
  private final Actions actions;
  private final Policies policies;
  private final StoredRuns runs;
  private final Holds holds;
  private final Clock clock;

  WarningGate(Actions actions, Policies policies, StoredRuns runs, Holds holds, Clock clock) {
    this.actions = actions;
    this.policies = policies;
    this.runs = runs;
    this.holds = holds;
    this.clock = clock;
  }

  @Override
  public Mono<Boolean> holds(Mail mail) {
    return mail.template().equals(Letters.WARNING)
        ? actions.withMail(mail.id()).flatMap(this::groundless).defaultIfEmpty(false)
        : Mono.just(false);
  }

  private Mono<Boolean> groundless(Action warning) {
    return policies
        .find(warning.policy())
        .filter(Policy::armed)
        .flatMap(
            policy ->
                runs.withIds(warning.cluster(), List.of(warning.job()))
                    .map(StoredRun::job)
                    .filter(warning::concerns)
                    .filter(JobRecord::unfinished)
                    .filter(policy::covers)
                    .next())
        .flatMap(job -> holds.latest(job, warning.start(), clock.instant()))
        .map(hold -> hold.map(Hold::end).filter(warning.time()::isBefore).isPresent())
        .defaultIfEmpty(true);
  }
}
