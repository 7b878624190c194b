package org.jobverdict.service.policies;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.clusters.Scope;
import org.jobverdict.service.jobs.Cases;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.jobs.Stretch;
import org.jobverdict.service.jobs.Stretch.Position;
import org.jobverdict.service.metrics.RecentWindow;
import org.jobverdict.service.metrics.RecentWindows;
import org.jobverdict.service.policies.Course.Sight;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.settings.RunningInterval;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Refusal;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Tries a policy on past jobs, and changes nothing. It holds one page of jobs and asks the sources
 * for one window at a time, so that the watch over running jobs is not crowded out.
 */
@Component
class PolicyTrials {
  static final int MAX_RUNNING = 2;

  private static final int PAGE = 500;

  private final Clusters clusters;
  private final StoredRuns runs;
  private final Cases cases;
  private final RuleSets ruleSets;
  private final RecentWindows windows;
  private final Duration round;
  private final Semaphore places = new Semaphore(MAX_RUNNING);

  /** A run's own record, without what {@link Cases} adds, and the verdict on the whole of it. */
  private record Judged(JobRecord job, Verdict verdict) {}

  PolicyTrials(
      Clusters clusters,
      StoredRuns runs,
      Cases cases,
      RuleSets ruleSets,
      RecentWindows windows,
      RunningInterval pace) {
    this.clusters = clusters;
    this.runs = runs;
    this.cases = cases;
    this.ruleSets = ruleSets;
    this.windows = windows;
    this.round = pace.runningInterval();
  }

  Mono<PolicyTrial> run(Policy policy, Scope scope, int allowedWindows) {
    return Mono.using(
        () -> {
          if (!places.tryAcquire()) {
            throw Refusal.busy(MAX_RUNNING + " trials of policies are running already.");
          }
          return new TrialTally(policy, allowedWindows);
        },
        tally ->
            clusters
                .all()
                .map(Cluster::name)
                .filter(name -> scope.covers(name) && policy.coversCluster(name))
                .collectList()
                .zipWhen(names -> ruleSets.active())
                .flatMapMany(
                    both ->
                        Flux.fromIterable(both.getT1())
                            .concatMap(name -> tryOn(name, scope.period(), both.getT2(), tally)))
                .then(Mono.fromSupplier(tally::result)),
        tally -> places.release());
  }

  private Mono<Void> tryOn(String cluster, Period period, RuleSet rules, TrialTally tally) {
    return Mono.just(Stretch.of(cluster, period))
        .expand(
            left ->
                runs.first(left, PAGE)
                    .collectList()
                    .filter(page -> !page.isEmpty())
                    .delayUntil(
                        page ->
                            judge(cluster, page, rules, tally)
                                .concatMap(each -> follow(each, tally)))
                    .map(page -> left.beyond(Position.of(page.get(page.size() - 1)))))
        .then();
  }

  private Flux<Judged> judge(
      String cluster, List<StoredRun> page, RuleSet rules, TrialTally tally) {
    return Mono.fromSupplier(() -> page.stream().map(StoredRun::job).filter(tally::admit).toList())
        .subscribeOn(Schedulers.parallel())
        .filter(jobs -> !jobs.isEmpty())
        .flatMap(
            jobs ->
                cases
                    .maker(cluster, jobs)
                    .publishOn(Schedulers.parallel())
                    .map(
                        maker ->
                            jobs.stream()
                                .map(job -> new Judged(job, maker.apply(job).judge(rules)))
                                .toList()))
        .flatMapIterable(all -> all);
  }

  private Mono<Void> follow(Judged run, TrialTally tally) {
    Policy policy = tally.policy();
    Course course = Course.of(policy, requireNonNull(run.job().elapsedSeconds()), round);
    boolean hadSeries =
        run.verdict().facts().metrics().stream()
            .anyMatch(metric -> metric.source().equals(Metric.SERIES));
    if (course.over() || !hadSeries || !tally.afford(course)) {
      return Mono.fromRunnable(() -> estimate(run, tally));
    }
    Mono<RecentWindow> look =
        Mono.defer(() -> windows.judgePast(run.job(), course.next(), policy.window()));
    // The oldest series expire first, so the first window tells whether they are still there.
    return look.filter(first -> !first.metrics().isEmpty())
        .expand(
            window -> {
              tally.readWindow();
              course.see(sight(policy, window, run.verdict()));
              return course.over() ? Mono.empty() : look;
            })
        .then(
            Mono.fromRunnable(
                () -> {
                  if (course.over()) {
                    tally.add(run.job(), course, true);
                  } else {
                    estimate(run, tally);
                  }
                }));
  }

  private void estimate(Judged run, TrialTally tally) {
    if (tally.policy().matched(run.verdict()) == null || !run.verdict().incidents().isEmpty()) {
      tally.addUntouched();
    } else {
      tally.add(
          run.job(),
          Course.steady(tally.policy(), requireNonNull(run.job().elapsedSeconds()), round),
          false);
    }
  }

  private static Sight sight(Policy policy, RecentWindow window, Verdict ofRun) {
    Verdict verdict = window.verdict();
    boolean heldBack =
        verdict.outcome() == Outcome.EXCUSED
            || ofRun.incidents().stream()
                .anyMatch(
                    each ->
                        each.from().isBefore(window.to())
                            && (each.to() == null || each.to().isAfter(window.from())));
    if (heldBack
        || !window.fresh()
        || verdict.outcome() == Outcome.UNKNOWN
        || !verdict.failures().isEmpty()) {
      return Sight.DOUBT;
    }
    return policy.matched(verdict) == null ? Sight.NO_PROBLEM : Sight.PROBLEM;
  }
}
