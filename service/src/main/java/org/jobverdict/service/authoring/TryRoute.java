package org.jobverdict.service.authoring;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.imports.Uploads;
import org.jobverdict.service.jobs.Case;
import org.jobverdict.service.jobs.Cases;
import org.jobverdict.service.jobs.ExplanationView;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Explains one job by any version of the rules, and stores nothing. */
@RestController
@Tag(name = "Rules")
class TryRoute {
  private static final String PARAMETERS = "cluster job submit " + Uploads.PARAMETERS;

  private final RuleSets ruleSets;
  private final Clusters clusters;
  private final StoredRuns runs;
  private final Cases cases;
  private final Uploads uploads;

  /** The explanation, and beside it what the active rules make of the same job. */
  record Trial(@JsonUnwrapped ExplanationView explanation, Standing active) {}

  TryRoute(RuleSets ruleSets, Clusters clusters, StoredRuns runs, Cases cases, Uploads uploads) {
    this.ruleSets = ruleSets;
    this.clusters = clusters;
    this.runs = runs;
    this.cases = cases;
    this.uploads = uploads;
  }

  @PostMapping("/api/v1/rule-sets/{version}/try")
  @Operation(
      summary = "Explains a stored job, or one in the body, by this version",
      requestBody =
          @RequestBody(
              content = @Content(mediaType = "text/plain", schema = @Schema(type = "string"))))
  @Parameters(PARAMETERS)
  Mono<Trial> attempt(@PathVariable String version, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    boolean pasted =
        request.getHeaders().getContentLength() > 0
            || request.getHeaders().containsHeader("Transfer-Encoding");
    return ruleSets
        .require(version)
        .flatMap(ruleSets::compiled)
        .zipWhen(rules -> pasted ? pasted(request, query) : stored(caller, query))
        .flatMap(
            both ->
                ruleSets
                    .active()
                    .publishOn(Schedulers.parallel())
                    .map(
                        active ->
                            new Trial(
                                ExplanationView.of(both.getT2().explain(both.getT1())),
                                Standing.of(both.getT2().judge(active)))));
  }

  private Mono<Case> stored(Caller caller, Query query) {
    String cluster = query.text("cluster");
    String job = query.text("job");
    if (cluster == null || job == null) {
      throw Refusal.badRequest(
          "Name a stored job with cluster and job, or send a job's record as the body.");
    }
    return clusters
        .require(cluster)
        .flatMap(
            found -> runs.require(caller, cluster, job, Period.time(query, "submit", found.zone())))
        .flatMap(run -> cases.of(cluster, run));
  }

  private Mono<Case> pasted(ServerHttpRequest request, Query query) {
    String zone = query.text("timezone");
    String id = query.text("job");
    return uploads
        .fewJobs(
            request,
            query,
            query.text("cluster"),
            zone == null ? Clusters.DEFAULT_ZONE : Clusters.zone(zone),
            id)
        .map(
            jobs -> {
              if (jobs.isEmpty() || !jobs.get(0).id().equals(jobs.get(jobs.size() - 1).id())) {
                throw Refusal.unprocessable(
                    jobs.isEmpty()
                        ? "The body holds no such job."
                        : "The body holds several jobs; pick one with job.");
              }
              return jobs.get(jobs.size() - 1);
            })
        .flatMap(
            job ->
                query.text("cluster") == null
                    ? Mono.just(new Case(job, Circumstances.NONE))
                    : cases.maker(job.cluster(), List.of(job)).map(maker -> maker.apply(job)));
  }
}
