package org.jobverdict.service.jobs;

import io.micrometer.core.instrument.MeterRegistry;
import io.r2dbc.spi.Readable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.rulesets.RuleSets;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Judges a stretch of stored runs again. Nearly all of the work is done without the cluster's lock,
 * so many instances can share it. Only the runs whose verdicts would differ are read and judged
 * once more under the lock, and written; the others are {@linkplain Renewals renewed}.
 */
@Component
public class BulkJudging {
  private static final String COLUMNS = "verdict, rule_set, attributes, application";

  private final DatabaseClient database;
  private final Clusters clusters;
  private final RuleSets ruleSets;
  private final Sweeps sweeps;
  private final StaleJobs stale;
  private final Renewals renewals;
  private final MeterRegistry meters;

  /** What was found for the first runs of a stretch; there are none at its end. */
  public record Review(
      Stretch stretch, int runs, List<String> differing, String version, long through) {}

  private record Start(RuleSet rules, long through) {}

  private record Stored(
      String verdict, String ruleSet, String attributes, @Nullable String application) {}

  BulkJudging(
      DatabaseClient database,
      Clusters clusters,
      RuleSets ruleSets,
      Sweeps sweeps,
      StaleJobs stale,
      Renewals renewals,
      MeterRegistry meters) {
    this.database = database;
    this.clusters = clusters;
    this.ruleSets = ruleSets;
    this.sweeps = sweeps;
    this.stale = stale;
    this.renewals = renewals;
    this.meters = meters;
  }

  /** The caller holds no lock. */
  public Mono<Review> review(Stretch stretch) {
    return start(stretch.cluster())
        .flatMap(
            start ->
                sweeps
                    .first(stretch, Sweeps.PAGE, COLUMNS, BulkJudging::stored)
                    .flatMap(page -> review(page, start)));
  }

  /**
   * Gives how many verdicts differ in more than their version, or nothing if other rules were
   * published since the review. The caller holds the cluster's lock.
   */
  public Mono<Long> apply(Cluster cluster, Review review) {
    return ruleSets
        .active()
        .filter(rules -> rules.version().equals(review.version()))
        .flatMap(
            rules ->
                review.differing().isEmpty()
                    ? Mono.just(0L)
                    : stale.judgeNow(cluster, review.stretch(), review.differing()))
        .delayUntil(count -> renewals.add(review.stretch(), review.version(), review.through()))
        .doOnNext(
            count ->
                meters
                    .counter("jobverdict.jobs.judged")
                    .increment(review.runs() - review.differing().size()));
  }

  /** The lock waits out any writer that still judges by earlier rules. */
  private Mono<Start> start(String name) {
    return clusters.locked(
        name,
        cluster ->
            database
                .sql("select last_verdict from cluster where name = :name")
                .bind("name", name)
                .mapValue(Long.class)
                .one()
                .zipWhen(
                    through -> ruleSets.active(), (through, rules) -> new Start(rules, through)));
  }

  private Mono<Review> review(Sweeps.Page<Stored> page, Start start) {
    Applications applications = Applications.of(start.rules());
    return sweeps
        .judge(
            page,
            start.rules(),
            (stored, verdict) ->
                stands(stored, verdict, applications)
                    ? Optional.<String>empty()
                    : Optional.of(verdict.job().id()))
        .map(
            ids ->
                new Review(
                    page.stretch(),
                    ids.size(),
                    ids.stream().flatMap(Optional::stream).toList(),
                    start.rules().version(),
                    start.through()));
  }

  private static boolean stands(Stored stored, Verdict verdict, Applications applications) {
    return Renewals.renewed(stored.verdict(), stored.ruleSet(), verdict.ruleSet())
            .equals(VerdictJson.line(verdict))
        && StoredJson.texts(stored.attributes()).equals(verdict.job().attributes())
        && Objects.equals(stored.application(), applications.in(verdict));
  }

  private static Stored stored(Readable row) {
    return new Stored(
        Cells.of(row, Sweeps.FIRST_COLUMN, String.class),
        Cells.of(row, Sweeps.FIRST_COLUMN + 1, String.class),
        Cells.of(row, Sweeps.FIRST_COLUMN + 2, String.class),
        row.get(Sweeps.FIRST_COLUMN + 3, String.class));
  }
}
