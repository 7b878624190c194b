package org.jobverdict.service.jobs;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.RecordMerge;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.rulesets.RuleSets;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The one way in which a verdict reaches the table of jobs. The caller holds the cluster's lock,
 * and read the runs under it, so what is written is never older than what was there.
 */
@Component
public class Judging {
  private static final int SLICE = 125;

  /** A statement writes so many slices, while the next ones are being judged. */
  private static final int SLICES_PER_WRITE = 16;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final RuleSets ruleSets;
  private final Cases cases;
  private final JobRows rows;
  private final MeterRegistry meters;
  private final List<EndingListener> listeners;

  /** A run to be judged, and the row that it will replace, if any. */
  record Candidate(
      int run,
      List<JobRecord> records,
      JobRecord job,
      @Nullable StoredRun stored,
      boolean rewrite) {
    static Candidate of(int run, List<JobRecord> records, @Nullable StoredRun stored) {
      return new Candidate(run, records, RecordMerge.merge(records), stored, false);
    }

    Candidate rewritten() {
      return new Candidate(run, records, job, stored, true);
    }
  }

  /** A row that was written; {@code differs} if its verdict is not the one that it had. */
  private record Saved(String id, boolean differs) {}

  Judging(
      RuleSets ruleSets,
      Cases cases,
      JobRows rows,
      MeterRegistry meters,
      List<EndingListener> listeners) {
    this.listeners = listeners;
    this.ruleSets = ruleSets;
    this.cases = cases;
    this.rows = rows;
    this.meters = meters;
  }

  /** Judges stored runs by the active rules and attributes, and gives how many verdicts differ. */
  public Mono<Long> again(Cluster cluster, List<StoredRun> runs) {
    return again(cluster, runs, UnaryOperator.identity());
  }

  /**
   * Like {@link #again}. Their rows are written even if the verdicts stand, for the other columns.
   */
  public Mono<Long> rewriting(Cluster cluster, List<StoredRun> runs) {
    return again(cluster, runs, Candidate::rewritten);
  }

  private Mono<Long> again(Cluster cluster, List<StoredRun> runs, UnaryOperator<Candidate> amend) {
    return Mono.fromSupplier(
            () ->
                runs.stream()
                    .map(run -> amend.apply(Candidate.of(run.run(), run.records(), run)))
                    .toList())
        .subscribeOn(Schedulers.parallel())
        .flatMap(candidates -> judge(cluster, candidates));
  }

  Mono<Long> judge(Cluster cluster, List<Candidate> candidates) {
    return cases
        .maker(cluster.name(), candidates.stream().map(Candidate::job).toList())
        .zipWhen(maker -> ruleSets.active())
        .flatMapMany(
            both ->
                Flux.fromIterable(candidates)
                    .buffer(SLICE)
                    .flatMapSequential(
                        slice ->
                            Mono.fromSupplier(
                                    () -> changed(cluster, slice, both.getT1(), both.getT2()))
                                .subscribeOn(Schedulers.boundedElastic()),
                        CORES))
        .buffer(SLICES_PER_WRITE)
        .map(slices -> slices.stream().flatMap(List::stream).toList())
        .concatMap(
            changed ->
                rows.write(cluster.name(), changed)
                    .thenMany(Flux.fromIterable(changed))
                    .map(row -> new Saved(row.id(), row.keptNumber() == null)),
            2)
        .collectList()
        .delayUntil(changed -> tell(cluster, candidates, changed))
        .map(changed -> changed.stream().filter(Saved::differs).count())
        .doOnNext(count -> meters.counter("jobverdict.jobs.judged").increment(candidates.size()));
  }

  /** Tells of the end that each changed run has, and of the one that it had. */
  private Mono<Void> tell(Cluster cluster, List<Candidate> candidates, List<Saved> changed) {
    Set<String> ids = changed.stream().map(Saved::id).collect(Collectors.toSet());
    Set<Instant> ends = new HashSet<>();
    for (Candidate candidate : candidates) {
      Instant end = candidate.job().endedAt();
      if (end != null && ids.contains(candidate.job().id())) {
        ends.add(end);
        if (candidate.stored() != null) {
          ends.add(candidate.stored().listedAt());
        }
      }
    }
    return Flux.fromIterable(ends.isEmpty() ? List.of() : listeners)
        .concatMap(listener -> listener.endingsChanged(cluster.name(), ends))
        .then();
  }

  private static List<JobRows.Row> changed(
      Cluster cluster, List<Candidate> candidates, Function<JobRecord, Case> cases, RuleSet rules) {
    Applications applications = Applications.of(rules);
    List<JobRows.Row> changed = new ArrayList<>();
    for (Candidate candidate : candidates) {
      Verdict verdict = cases.apply(candidate.job()).judge(rules);
      String verdictJson = VerdictJson.line(verdict);
      String recordsJson = StoredJson.write(candidate.records());
      StoredRun stored = candidate.stored();
      Long keptNumber = null;
      if (stored != null && stored.verdictJson().equals(verdictJson)) {
        if (!candidate.rewrite()
            && stored.recordsJson().equals(recordsJson)
            && stored.attributes().equals(verdict.job().attributes())) {
          continue;
        }
        keptNumber = stored.verdictNumber();
      }
      JudgedRun run =
          new JudgedRun(
              candidate.run(),
              recordsJson,
              verdict,
              verdictJson,
              applications.in(verdict),
              cluster.zone());
      changed.add(JobRows.Row.of(cluster.name(), run, keptNumber, stored != null));
    }
    return changed;
  }
}
