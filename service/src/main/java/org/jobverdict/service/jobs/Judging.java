package org.jobverdict.service.jobs;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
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
  /** Runs that one thread judges in one go. */
  private static final int PART = 125;

  /** A statement writes so many parts, while the next ones are being judged. */
  private static final int PARTS_PER_WRITE = 16;

  /** In a verdict, where any quote within a text is escaped. */
  private static final String LAUNCH_ERROR = "\"category\":\"" + EndingListener.LAUNCH_ERROR + '"';

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final RuleSets ruleSets;
  private final Cases cases;
  private final JobRows rows;
  private final MeterRegistry meters;
  private final List<EndingListener> listeners;

  /** Why a run is judged. */
  enum Occasion {
    /** Its row is written only if its verdict, records or attributes differ. */
    NEWS,
    /** Its row is written in any case, for the other columns. */
    MEASURED,
    /** The same. Only the rules have changed, so its ending has too only by a launch error. */
    EVALUATION
  }

  /** A run to be judged, and the row that it will replace, if any. */
  record Candidate(int run, List<JobRecord> records, JobRecord job, @Nullable StoredRun stored) {
    static Candidate of(int run, List<JobRecord> records, @Nullable StoredRun stored) {
      return new Candidate(run, records, RecordMerge.merge(records), stored);
    }
  }

  /** A row to be written, and the ends of runs that it changes. */
  private record Change(JobRows.Row row, List<Instant> ends) {}

  /** What is left of the changes once their rows are written. */
  private static final class Written {
    final Set<Instant> ends = new HashSet<>();
    long newVerdicts;

    void add(List<Change> changes) {
      for (Change change : changes) {
        ends.addAll(change.ends());
        newVerdicts += change.row().keptNumber() == null ? 1 : 0;
      }
    }
  }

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
  Mono<Long> again(Cluster cluster, List<StoredRun> runs) {
    return again(cluster, runs, Occasion.NEWS);
  }

  /** The same, but their rows are written even if the verdicts stand, for the other columns. */
  public Mono<Long> rewriting(Cluster cluster, List<StoredRun> runs) {
    return again(cluster, runs, Occasion.MEASURED);
  }

  Mono<Long> again(Cluster cluster, List<StoredRun> runs, Occasion occasion) {
    return Mono.fromSupplier(
            () -> runs.stream().map(run -> Candidate.of(run.run(), run.records(), run)).toList())
        .subscribeOn(Schedulers.parallel())
        .flatMap(candidates -> judge(cluster, candidates, occasion));
  }

  Mono<Long> judge(Cluster cluster, List<Candidate> candidates, Occasion occasion) {
    return cases
        .maker(cluster.name(), candidates.stream().map(Candidate::job).toList())
        .flatMapMany(
            maker ->
                ruleSets
                    .active()
                    .flatMapMany(rules -> changes(cluster, candidates, occasion, maker, rules)))
        .buffer(PARTS_PER_WRITE)
        .map(parts -> parts.stream().flatMap(List::stream).toList())
        .concatMap(
            changes ->
                rows.write(cluster.name(), changes.stream().map(Change::row).toList())
                    .thenReturn(changes),
            2)
        .collect(Written::new, Written::add)
        .delayUntil(written -> tell(cluster, written.ends))
        .map(written -> written.newVerdicts)
        .doOnNext(count -> meters.counter("jobverdict.jobs.judged").increment(candidates.size()));
  }

  private Mono<Void> tell(Cluster cluster, Set<Instant> ends) {
    return Flux.fromIterable(ends.isEmpty() ? List.of() : listeners)
        .concatMap(listener -> listener.endingsChanged(cluster.name(), ends))
        .then();
  }

  /** Part by part and in order, judged on all cores. */
  private static Flux<List<Change>> changes(
      Cluster cluster,
      List<Candidate> candidates,
      Occasion occasion,
      Function<JobRecord, Case> cases,
      RuleSet rules) {
    Applications applications = Applications.of(rules);
    Function<JobRecord, Verdict> judge = job -> cases.apply(job).judge(rules);
    return Flux.fromIterable(candidates)
        .buffer(PART)
        .flatMapSequential(
            part ->
                Mono.fromSupplier(() -> changed(cluster, part, occasion, judge, applications))
                    .subscribeOn(Schedulers.boundedElastic()),
            CORES);
  }

  private static List<Change> changed(
      Cluster cluster,
      List<Candidate> candidates,
      Occasion occasion,
      Function<JobRecord, Verdict> judge,
      Applications applications) {
    List<Change> changed = new ArrayList<>();
    for (Candidate candidate : candidates) {
      Verdict verdict = judge.apply(candidate.job());
      String verdictJson = VerdictJson.line(verdict);
      String recordsJson = StoredJson.write(candidate.records());
      StoredRun stored = candidate.stored();
      Long keptNumber = null;
      if (stored != null
          && Renewals.renewed(stored.verdictJson(), stored.ruleSet(), verdict.ruleSet())
              .equals(verdictJson)) {
        if (occasion == Occasion.NEWS
            && stored.ruleSet().equals(verdict.ruleSet())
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
      changed.add(
          new Change(
              JobRows.Row.of(cluster.name(), run, keptNumber, stored != null),
              ends(run, stored, occasion)));
    }
    return changed;
  }

  /** The end that the run has, and the one that it had. */
  private static List<Instant> ends(JudgedRun run, @Nullable StoredRun stored, Occasion occasion) {
    Instant end = run.job().endedAt();
    if (end == null || stored == null) {
      return Stream.ofNullable(end).toList();
    }
    return occasion == Occasion.EVALUATION
            && stored.verdictJson().contains(LAUNCH_ERROR)
                == run.verdictJson().contains(LAUNCH_ERROR)
        ? List.of()
        : List.of(end, stored.listedAt());
  }
}
