package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.ExplainedAction.JudgedWindow;
import org.jobverdict.rules.verdict.ExplainedAction.OwnersMail;
import org.jobverdict.rules.verdict.ExplainedAction.WindowMetric;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.jobs.ActionSource;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.metrics.MetricView;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Gives verdicts and explanations the actions about their runs. */
@Component
class JobActions implements ActionSource {
  private final Actions actions;
  private final Outbox outbox;

  JobActions(Actions actions, Outbox outbox) {
    this.actions = actions;
    this.outbox = outbox;
  }

  @Override
  public Mono<Function<StoredRun, List<Taken>>> taken(String cluster, Collection<String> ids) {
    return actions
        .taken(cluster, ids)
        .collect(groupingBy(Action::job))
        .map(byId -> run -> taken(byId.get(run.id()), run));
  }

  /** The leader of an account sees what was done to a member's job, but not the member's mail. */
  @Override
  public Mono<List<ExplainedAction>> explained(Caller caller, JobRecord run) {
    boolean everything = caller.user() == null || Objects.equals(caller.user(), run.user());
    List<String> id = List.of(run.id());
    return (everything ? actions.ofJobs(run.cluster(), id) : actions.taken(run.cluster(), id))
        .filter(action -> !action.rehearsal() && action.concerns(run))
        .collectList()
        .zipWhen(
            all -> mails(everything ? all : List.of()),
            (all, mails) -> all.stream().map(action -> explained(action, mails)).toList());
  }

  private Mono<Map<Long, Mail>> mails(List<Action> all) {
    List<Long> ids = all.stream().map(Action::mail).filter(Objects::nonNull).toList();
    return ids.isEmpty() ? Mono.just(Map.of()) : outbox.find(ids).collectMap(Mail::id);
  }

  /** Few jobs have actions, so the records of the others are not even read. */
  private static List<Taken> taken(@Nullable List<Action> ofId, StoredRun run) {
    if (ofId == null) {
      return List.of();
    }
    JobRecord job = run.job();
    return ofId.stream()
        .filter(action -> action.concerns(job))
        .map(
            action ->
                new Taken(
                    action.id(),
                    action.kind().word(),
                    action.time(),
                    action.policy(),
                    action.conclusion(),
                    action.cancelAfter()))
        .toList();
  }

  private static ExplainedAction explained(Action action, Map<Long, Mail> mails) {
    Evidence evidence = action.evidence();
    Mail mail = action.mail() == null ? null : mails.get(action.mail());
    return new ExplainedAction(
        action.id(),
        action.kind().word(),
        action.time(),
        action.policy(),
        action.policyVersion(),
        action.reason(),
        action.detail(),
        action.conclusion(),
        action.cancelAfter(),
        evidence == null ? null : window(evidence),
        mail == null
            ? null
            : new OwnersMail(
                mail.id(), mail.state().word(), mail.accepted(), mail.subject(), mail.text()));
  }

  private static JudgedWindow window(Evidence evidence) {
    return new JudgedWindow(
        evidence.from(),
        evidence.to(),
        evidence.measuredUntil(),
        evidence.ruleSet(),
        evidence.outcome(),
        evidence.title(),
        evidence.advice(),
        evidence.metrics().stream().map(JobActions::metric).toList());
  }

  private static WindowMetric metric(MetricView view) {
    return new WindowMetric(
        view.name(),
        view.avg(),
        view.max(),
        view.atMost(),
        view.coverage(),
        view.usable(),
        requireNonNullElse(view.seriesSource(), view.source()));
  }
}
