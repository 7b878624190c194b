package org.jobverdict.service.evaluations;

import java.util.List;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.evaluations.Slices.Slice;
import org.jobverdict.service.jobs.BulkJudging;
import org.jobverdict.service.jobs.BulkJudging.Review;
import org.jobverdict.service.suggestions.DueDays;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Carries a slice on a page at a time. Verdicts and progress are committed together. */
@Component
class EvaluationSteps {
  private static final Logger LOG = LoggerFactory.getLogger(EvaluationSteps.class);

  private final Evaluations evaluations;
  private final Slices slices;
  private final Clusters clusters;
  private final BulkJudging judging;
  private final DueDays days;

  EvaluationSteps(
      Evaluations evaluations,
      Slices slices,
      Clusters clusters,
      BulkJudging judging,
      DueDays days) {
    this.evaluations = evaluations;
    this.slices = slices;
    this.clusters = clusters;
    this.judging = judging;
    this.days = days;
  }

  /** Gives whether there was anything to do. Fails only in an outage. */
  Mono<Boolean> takeOne(String sliceId) {
    return slices
        .open(sliceId)
        .flatMap(
            slice ->
                step(slice)
                    .onErrorResume(fault -> !Outages.isOutage(fault), fault -> fail(slice, fault))
                    .thenReturn(true))
        .defaultIfEmpty(false);
  }

  /** Two instances may have the same slice after one was frozen; only one of them gets through. */
  private Mono<Void> step(Slice slice) {
    return judging
        .review(slice.left())
        .flatMap(
            review ->
                clusters.locked(
                    slice.left().cluster(),
                    cluster ->
                        slices
                            .hold(slice)
                            .flatMap(
                                held ->
                                    review.runs() == 0
                                        ? finish(slice)
                                        : advance(slice, cluster, review))));
  }

  private Mono<Void> advance(Slice slice, Cluster cluster, Review review) {
    return judging
        .apply(cluster, review)
        .flatMap(
            changed ->
                slices
                    .advance(slice, review.stretch().until())
                    .then(evaluations.advance(slice.evaluation(), review.runs(), changed)));
  }

  private Mono<Void> finish(Slice slice) {
    String cluster = slice.left().cluster();
    return slices
        .finish(slice)
        .delayUntil(
            left -> left.contains(cluster) ? Mono.empty() : days.again(cluster, slice.period()))
        .filter(List::isEmpty)
        .flatMap(none -> evaluations.end(slice.evaluation(), "done", null));
  }

  private Mono<Void> fail(Slice slice, Throwable fault) {
    LOG.error(
        "Evaluation {} failed on cluster {}", slice.evaluation(), slice.left().cluster(), fault);
    return evaluations.end(
        slice.evaluation(),
        "failed",
        "An internal error stopped it; the service's log has the cause.");
  }
}
