package org.jobverdict.service.actions;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.actions.Breakers.Breaker;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.metrics.RecentWindow;
import org.jobverdict.service.metrics.RecentWindows;
import org.jobverdict.service.policies.Policies;
import org.jobverdict.service.policies.Policy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One round over a cluster's running jobs: first the breaker's census, then each policy's step. */
@Component
class Watch {
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
  private static final int JOBS_AT_ONCE = 4;

  private final Clusters clusters;
  private final Policies policies;
  private final StoredRuns runs;
  private final RecentWindows windows;
  private final Breakers breakers;
  private final Episodes episodes;
  private final Steps steps;
  private final Cancellations cancellations;
  private final ActionSettings settings;

  Watch(
      Clusters clusters,
      Policies policies,
      StoredRuns runs,
      RecentWindows windows,
      Breakers breakers,
      Episodes episodes,
      Steps steps,
      Cancellations cancellations,
      ActionSettings settings) {
    this.clusters = clusters;
    this.policies = policies;
    this.runs = runs;
    this.windows = windows;
    this.breakers = breakers;
    this.episodes = episodes;
    this.steps = steps;
    this.cancellations = cancellations;
    this.settings = settings;
  }

  /** A cluster's round that fails leaves the others theirs. */
  Mono<Void> everyCluster() {
    return clusters
        .all()
        .collectList()
        .flatMapIterable(all -> all)
        .concatMap(cluster -> logged(round(cluster.name()), "the jobs of " + cluster.name()))
        .then();
  }

  Mono<Void> round(String cluster) {
    Mono<List<Episode>> open = episodes.of(cluster).collectList();
    return open.flatMapIterable(all -> all)
        .filter(episode -> episode.attempt() != null)
        .concatMap(cancellations::settle)
        .then(
            policies
                .all()
                .filter(policy -> policy.enabled() && policy.coversCluster(cluster))
                .collectList())
        .delayUntil(covering -> census(cluster, covering))
        .zipWhen(covering -> open)
        .flatMap(both -> visit(cluster, both.getT1(), both.getT2()));
  }

  private Mono<Void> census(String cluster, List<Policy> covering) {
    if (covering.isEmpty()) {
      return Mono.empty();
    }
    List<Duration> lengths =
        Stream.concat(Stream.of(settings.shortWindow()), covering.stream().map(Policy::window))
            .distinct()
            .sorted()
            .toList();
    return breakers
        .of(cluster)
        .filter(breaker -> !breaker.open())
        .flatMap(
            breaker ->
                runs.running(cluster)
                    .flatMap(run -> counted(run, lengths, breaker), JOBS_AT_ONCE)
                    .reduce(
                        Census.EMPTY,
                        (census, window) -> census.plus(window, settings.idlePercent()))
                    .flatMap(census -> breakers.weigh(cluster, breaker, census)));
  }

  /**
   * The shortest window that measures the job. So the census sees a fault no later than a policy
   * does, and misses no job that one can see.
   */
  private Mono<RecentWindow> counted(StoredRun run, List<Duration> lengths, Breaker breaker) {
    return Flux.fromIterable(lengths)
        .concatMap(length -> windows.judge(run, length))
        .takeWhile(window -> window.whole() && breaker.heeds(window.from()))
        .filter(RecentWindow::fresh)
        .next();
  }

  private Mono<Void> visit(String cluster, List<Policy> covering, List<Episode> before) {
    Set<Episode.Key> unseen =
        before.stream()
            .map(Episode::key)
            .collect(Collectors.toCollection(ConcurrentHashMap::newKeySet));
    Flux<StoredRun> running = covering.isEmpty() ? Flux.empty() : runs.running(cluster);
    return running
        .flatMap(
            run -> logged(visit(run, covering, unseen), "job " + run.id() + " of " + cluster),
            JOBS_AT_ONCE)
        .thenMany(Flux.fromIterable(unseen))
        .concatMap(key -> clusters.locked(cluster, locked -> episodes.drop(key)))
        .then();
  }

  private Mono<Void> visit(StoredRun run, List<Policy> covering, Set<Episode.Key> unseen) {
    JobRecord job = run.job();
    Map<Duration, Mono<Optional<RecentWindow>>> byLength = new HashMap<>();
    Mono<Void> work = Mono.empty();
    for (Policy policy : covering) {
      Episode.Key key = Episode.key(job, policy);
      if (key != null && policy.covers(job)) {
        boolean begun = unseen.remove(key);
        Mono<Void> step =
            byLength
                .computeIfAbsent(
                    policy.window(), length -> windows.judge(run, length).singleOptional().cache())
                .map(
                    window ->
                        new Sighting(
                            key, policy, job, run.outcome(), run.conclusion(), window.orElse(null)))
                .filter(sighting -> begun || sighting.problem() != null)
                .filterWhen(steps::take)
                .flatMap(sighting -> cancellations.attempt(sighting, run));
        work = work.then(step);
      }
    }
    return work;
  }

  /** Nothing is done on a failure, and the next round starts from what was committed. */
  private static Mono<Void> logged(Mono<Void> work, String subject) {
    return work.doOnError(
            e -> !Outages.isOutage(e), e -> LOG.error("Watching {} failed", subject, e))
        .onErrorComplete();
  }
}
