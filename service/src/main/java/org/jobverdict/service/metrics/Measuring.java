package org.jobverdict.service.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.jobs.Judging;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.metrics.DueRuns.Due;
import org.jobverdict.service.metrics.DueRuns.Retry;
import org.jobverdict.service.series.SeriesQuery;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Works off the due runs, a batch at a time. Sources are asked without the cluster's lock, so
 * imports go on meanwhile; a run that they change stays due.
 */
@Component
class Measuring {
  private static final Logger LOG = LoggerFactory.getLogger(Measuring.class);
  private static final int BATCH = 64;

  /** An outside source that lacks a job's series is asked again until the job is this long over. */
  private static final Duration PATIENCE = Duration.ofDays(1);

  /** Nor once it has given this much of them. */
  private static final double ENOUGH_COVERAGE = 0.9;

  private static final int SMALLEST_PROBED_BATCH = 8;
  private static final int PROBED_POINTS = 100;

  private final Clusters clusters;
  private final StoredRuns runs;
  private final Judging judging;
  private final DueRuns due;
  private final Measurements measurements;
  private final Stalls stalls;
  private final Sources sources;
  private final Readers readers;
  private final MeasuringSettings settings;
  private final Clock clock;
  private final Counter measured;
  private final Map<List<String>, Instant> restingUntil = new ConcurrentHashMap<>();

  private record Work(Due due, Run run) {}

  /** What the sources said of a run, and the names of those that did not answer. */
  private record Answers(Work work, List<RunReader.Result> results, List<String> unanswered) {}

  Measuring(
      Clusters clusters,
      StoredRuns runs,
      Judging judging,
      DueRuns due,
      Measurements measurements,
      Stalls stalls,
      Sources sources,
      Readers readers,
      MeasuringSettings settings,
      Clock clock,
      MeterRegistry meters) {
    this.clusters = clusters;
    this.runs = runs;
    this.judging = judging;
    this.due = due;
    this.measurements = measurements;
    this.stalls = stalls;
    this.sources = sources;
    this.readers = readers;
    this.settings = settings;
    this.clock = clock;
    measured = meters.counter("jobverdict.jobs.measured");
  }

  /** Measures one batch on each cluster that has any, and gives whether there was one. */
  Mono<Boolean> takeSome() {
    return due.clustersWithWork()
        .flatMapIterable(names -> names)
        .flatMap(
            cluster ->
                due.next(cluster, BATCH).flatMap(batch -> take(cluster, batch)).thenReturn(cluster),
            2)
        .count()
        .map(count -> count > 0);
  }

  private Mono<Void> take(String cluster, List<Due> batch) {
    Instant now = clock.instant();
    List<Turn> turns =
        sources.serving(cluster).stream()
            .map(
                source ->
                    new Turn(
                        source,
                        now.isBefore(
                            restingUntil.getOrDefault(List.of(cluster, source.name()), now))))
            .toList();
    return runs.withIds(cluster, batch.stream().map(each -> each.run().id()).toList())
        .collectList()
        .publishOn(Schedulers.parallel())
        .map(stored -> work(batch, stored))
        .flatMap(
            work ->
                withoutData(cluster, work, turns)
                    .flatMap(
                        empty ->
                            Flux.fromIterable(work)
                                .flatMap(
                                    each -> ask(each, turns, empty), settings.given().concurrency())
                                .collectList()))
        .delayUntil(answers -> Flux.fromIterable(turns).concatMap(turn -> end(cluster, turn)))
        .flatMap(answers -> clusters.locked(cluster, locked -> store(locked, batch, answers)))
        .onErrorResume(
            fault -> !Outages.isOutage(fault),
            fault -> {
              LOG.error("Measuring jobs of cluster {} failed", cluster, fault);
              List<String> all = turns.stream().map(turn -> turn.source().name()).toList();
              Instant later = now.plus(settings.interval());
              return clusters.locked(
                  cluster,
                  locked ->
                      due.settle(
                          cluster,
                          batch,
                          batch.stream().map(each -> new Retry(each, all, later)).toList()));
            });
  }

  /** A due run that is gone, or that series can tell nothing of, is left out. */
  private static List<Work> work(List<Due> batch, List<StoredRun> stored) {
    Map<RunKey, Run> found = new HashMap<>();
    stored.stream()
        .map(each -> Run.of(each.job()))
        .filter(Objects::nonNull)
        .forEach(run -> found.put(run.key(), run));
    List<Work> work = new ArrayList<>();
    for (Due each : batch) {
      Run run = found.get(each.run());
      if (run != null) {
        work.add(new Work(each, run));
      }
    }
    return work;
  }

  /**
   * The outside sources that have nothing at all for a batch of old jobs. One question finds that
   * out, so that years of history from before a source's retention are not asked for job by job.
   */
  private Mono<List<Turn>> withoutData(String cluster, List<Work> work, List<Turn> turns) {
    List<Run> all = work.stream().map(Work::run).toList();
    Instant to = all.stream().map(Run::to).max(Comparator.naturalOrder()).orElse(Instant.EPOCH);
    if (all.size() < SMALLEST_PROBED_BATCH || to.plus(PATIENCE).isAfter(clock.instant())) {
      return Mono.just(List.of());
    }
    Instant from = all.stream().map(Run::from).min(Comparator.naturalOrder()).orElseThrow();
    SeriesQuery query =
        new SeriesQuery(
            cluster,
            all.stream().flatMap(run -> run.job().nodes().stream()).collect(Collectors.toSet()),
            all.stream().map(Run::rawId).collect(Collectors.toSet()),
            from,
            to,
            Run.step(Duration.between(from, to).toSeconds(), PROBED_POINTS),
            Set.of());
    return Flux.fromIterable(turns)
        .filter(turn -> !turn.source().announcesArrivals())
        .filterWhen(turn -> turn.ask(() -> sources.mayHold(turn.source(), query)).map(any -> !any))
        .collectList();
  }

  private Mono<Answers> ask(Work work, List<Turn> turns, List<Turn> empty) {
    List<String> only = work.due().sources();
    List<Turn> asked =
        turns.stream()
            .filter(
                turn ->
                    !empty.contains(turn) && (only == null || only.contains(turn.source().name())))
            .toList();
    return Flux.fromIterable(asked)
        .flatMap(turn -> readers.readWhole(turn, work.run()))
        .collectMap(result -> result.reading().source())
        .map(
            results ->
                new Answers(
                    work,
                    List.copyOf(results.values()),
                    asked.stream()
                        .map(turn -> turn.source().name())
                        .filter(name -> !results.containsKey(name))
                        .toList()));
  }

  private Mono<Void> end(String cluster, Turn turn) {
    Duration rest = ObjectUtils.min(turn.rest(), settings.interval());
    if (!rest.isZero()) {
      restingUntil.put(List.of(cluster, turn.source().name()), clock.instant().plus(rest));
    }
    return turn.report(cluster, sources);
  }

  private Mono<Void> store(Cluster cluster, List<Due> batch, List<Answers> answers) {
    return measurements
        .of(cluster.name(), batch.stream().map(Due::run).toList())
        .publishOn(Schedulers.parallel())
        .flatMap(
            stored -> {
              List<Measurement> made = new ArrayList<>();
              List<Retry> retries = new ArrayList<>();
              Set<String> changed = new HashSet<>();
              Map<RunKey, Stalls.Found> found = new HashMap<>();
              for (Answers each : answers) {
                Run run = each.work().run();
                Measurement before = stored.get(run.key());
                Measurement after =
                    Measurement.after(
                        before,
                        run,
                        each.results().stream().map(RunReader.Result::reading).toList(),
                        clock.instant());
                made.add(after);
                retry(each, after).ifPresent(retries::add);
                if (!after.readings().equals(before == null ? List.of() : before.readings())) {
                  changed.add(run.job().id());
                  stallsOf(each, after).ifPresent(its -> found.put(run.key(), its));
                }
              }
              measured.increment(made.size());
              return measurements
                  .save(cluster.name(), made)
                  .then(due.settle(cluster.name(), batch, retries))
                  .then(stalls.update(cluster.name(), found))
                  .then(judge(cluster, changed));
            });
  }

  private Mono<Void> judge(Cluster cluster, Set<String> ids) {
    return ids.isEmpty()
        ? Mono.empty()
        : runs.withIds(cluster.name(), ids)
            .collectList()
            .flatMap(stored -> judging.rewriting(cluster, stored))
            .then();
  }

  /** Those of the source whose figure of use the verdict rests on, if it has just been asked. */
  private Optional<Stalls.Found> stallsOf(Answers answers, Measurement after) {
    Run run = answers.work().run();
    Map<String, Figure> figures = Figure.best(after.readings(), run, settings.staleAfter());
    Figure use = figures.getOrDefault(MetricNames.GPU, figures.get(MetricNames.CPU));
    if (use == null) {
      // The stalls that provisional readings showed outlast them.
      return run.finished() ? Optional.empty() : Optional.of(Stalls.Found.NONE);
    }
    return answers.results().stream()
        .filter(result -> result.reading().equals(use.reading()))
        .map(RunReader.Result::stalls)
        .findFirst();
  }

  private Optional<Retry> retry(Answers answers, Measurement after) {
    Run run = answers.work().run();
    Instant now = after.measuredAt();
    if (!answers.unanswered().isEmpty()) {
      Duration pause =
          ObjectUtils.min(
              Duration.ofSeconds(1L << Math.min(after.rounds(), 30)), settings.interval());
      return Optional.of(new Retry(answers.work().due(), answers.unanswered(), now.plus(pause)));
    }
    Duration age = Duration.between(run.to(), now);
    List<String> outside = sources.outside(run.job().cluster());
    if (outside.isEmpty() || age.compareTo(PATIENCE) > 0 || isMeasured(run, after)) {
      return Optional.empty();
    }
    Duration pause = Duration.ofSeconds(1L << Math.min(2 * after.rounds(), 30));
    pause = ObjectUtils.min(pause, ObjectUtils.max(settings.interval(), age));
    return Optional.of(new Retry(answers.work().due(), outside, now.plus(pause)));
  }

  private boolean isMeasured(Run run, Measurement measurement) {
    Map<String, Figure> figures = Figure.best(measurement.readings(), run, settings.staleAfter());
    return run.judgedBy().stream()
        .map(figures::get)
        .allMatch(
            figure ->
                figure != null && !figure.unfit() && figure.metric().coverage() >= ENOUGH_COVERAGE);
  }
}
