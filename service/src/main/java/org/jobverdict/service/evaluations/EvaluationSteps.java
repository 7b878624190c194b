package org.jobverdict.service.evaluations;

import java.util.List;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.evaluations.Evaluations.Progress;
import org.jobverdict.service.jobs.Judging;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.jobs.StoredRuns.Position;
import org.jobverdict.service.suggestions.DueDays;
import org.jobverdict.service.web.Period;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Carries evaluations on a batch at a time. Verdicts and progress are committed together. */
@Component
class EvaluationSteps {
  private static final Logger LOG = LoggerFactory.getLogger(EvaluationSteps.class);
  private static final int BATCH = 1000;

  private final Evaluations evaluations;
  private final Clusters clusters;
  private final StoredRuns runs;
  private final Judging judging;
  private final DueDays days;

  EvaluationSteps(
      Evaluations evaluations, Clusters clusters, StoredRuns runs, Judging judging, DueDays days) {
    this.evaluations = evaluations;
    this.clusters = clusters;
    this.runs = runs;
    this.judging = judging;
    this.days = days;
  }

  /** Gives whether there was anything to do. */
  Mono<Boolean> takeOne() {
    return evaluations
        .next()
        .flatMap(
            progress ->
                step(progress)
                    .onErrorResume(
                        fault -> !Outages.isOutage(fault), fault -> fail(progress, fault))
                    .thenReturn(true))
        .defaultIfEmpty(false);
  }

  private Mono<Void> step(Progress progress) {
    if (progress.cluster().isEmpty()) {
      return nextCluster(progress);
    }
    Period period = new Period(progress.evaluation().from(), progress.evaluation().to());
    return clusters.locked(
        progress.cluster(),
        cluster ->
            evaluations
                .hold(progress)
                .filter(unchanged -> unchanged)
                .flatMap(
                    held ->
                        runs.after(cluster.name(), period, progress.position(), BATCH)
                            .collectList())
                .flatMap(
                    batch ->
                        batch.isEmpty()
                            ? days.again(cluster.name(), period).then(nextCluster(progress))
                            : judge(progress, cluster, batch)));
  }

  private Mono<Void> judge(Progress progress, Cluster cluster, List<StoredRun> batch) {
    Position last = Position.of(batch.get(batch.size() - 1));
    return judging
        .again(cluster, batch)
        .flatMap(
            changed ->
                evaluations.advance(progress.id(), cluster.name(), last, batch.size(), changed));
  }

  private Mono<Void> nextCluster(Progress progress) {
    String only = progress.evaluation().cluster();
    return clusters
        .all()
        .map(Cluster::name)
        .filter(
            name -> name.compareTo(progress.cluster()) > 0 && (only == null || only.equals(name)))
        .collectList()
        .flatMap(
            left ->
                left.isEmpty()
                    ? evaluations.end(progress.id(), "done", null)
                    : evaluations.advance(progress.id(), left.get(0), Position.START, 0, 0));
  }

  private Mono<Void> fail(Progress progress, Throwable fault) {
    LOG.error("Evaluation {} failed on cluster {}", progress.id(), progress.cluster(), fault);
    return evaluations.end(
        progress.id(), "failed", "An internal error stopped it; the service's log has the cause.");
  }
}
