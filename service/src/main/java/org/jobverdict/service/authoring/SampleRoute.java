package org.jobverdict.service.authoring;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.Cases;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One figure of one metric in recent jobs, as rules see it, for choosing an indicator's bounds. */
@RestController
@Tag(name = "Rules")
class SampleRoute {
  private static final String PARAMETERS = "metric reduction cluster partition";
  private static final int NEWEST = 20_000;
  private static final int SIZE = 2000;

  private final Clusters clusters;
  private final StoredRuns runs;
  private final Cases cases;
  private final RuleSets ruleSets;

  /** Both lists are sorted. An upper bound can prove low use, but never high use. */
  record MetricSample(
      String metric, String reduction, List<Double> values, List<Double> upperBounds) {}

  SampleRoute(Clusters clusters, StoredRuns runs, Cases cases, RuleSets ruleSets) {
    this.clusters = clusters;
    this.runs = runs;
    this.cases = cases;
    this.ruleSets = ruleSets;
  }

  @GetMapping("/api/v1/metric-sample")
  @Operation(summary = "A metric's figures in a sample of recent jobs")
  @Parameters(PARAMETERS)
  Mono<MetricSample> sample(ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    String metric = query.text("metric");
    if (metric == null) {
      throw Refusal.badRequest("metric is missing; give a name such as cpu.");
    }
    String reduction = query.choice("reduction", "avg", "min", "max", "avgMin", "avgMax");
    List<String> named = query.all("cluster");
    List<String> partitions = query.all("partition");
    return (named.isEmpty()
            ? clusters.all()
            : Flux.fromIterable(named).concatMap(clusters::require))
        .map(Cluster::name)
        .distinct()
        .collectList()
        .flatMap(names -> runs.sample(names, partitions, metric, NEWEST, SIZE))
        .flatMapIterable(byCluster -> byCluster.entrySet())
        .concatMap(its -> completed(its.getKey(), List.copyOf(its.getValue())))
        .collectList()
        .zipWhen(jobs -> ruleSets.active())
        .publishOn(Schedulers.parallel())
        .map(both -> figures(both.getT1(), metric, reduction, both.getT2().minimumRunSeconds()));
  }

  /** With what their series showed. */
  private Flux<JobRecord> completed(String cluster, List<JobRecord> jobs) {
    return cases
        .maker(cluster, jobs)
        .publishOn(Schedulers.parallel())
        .flatMapIterable(maker -> jobs.stream().map(job -> maker.apply(job).job()).toList());
  }

  private static MetricSample figures(
      List<JobRecord> jobs, String name, String reduction, double minimumRunSeconds) {
    List<Double> values = new ArrayList<>();
    List<Double> upperBounds = new ArrayList<>();
    for (JobRecord job : jobs) {
      JobFacts facts = JobFacts.of(job);
      Metric metric = facts.metric(name);
      if (metric == null || facts.job().elapsedSeconds() < minimumRunSeconds) {
        continue;
      }
      double figure =
          switch (reduction) {
            case "min" -> metric.min();
            case "max" -> metric.max();
            case "avgMin" -> metric.avgMin();
            case "avgMax" -> metric.avgMax();
            default -> metric.avg();
          };
      if (Double.isFinite(figure)) {
        (metric.atMost() && reduction.equals("avg") ? upperBounds : values).add(figure);
      }
    }
    Collections.sort(values);
    Collections.sort(upperBounds);
    return new MetricSample(name, reduction, values, upperBounds);
  }
}
