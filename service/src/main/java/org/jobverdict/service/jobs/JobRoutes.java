package org.jobverdict.service.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;
import static org.jobverdict.service.jobs.StoredRuns.SUBMIT;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.ExplanationJson;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Leaders;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.FreshPlans;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/jobs")
@Tag(name = "Jobs")
class JobRoutes {
  private static final String LIST =
      JobFilter.PARAMETERS + " sort " + Period.PARAMETERS + " " + Listing.PARAMETERS;
  private static final Listing<JobPages.Item> VERDICTS =
      new Listing<>(
          JobPages.Item::verdict,
          VerdictCsv.header(),
          item -> VerdictCsv.line(StoredJson.verdict(item.run())));

  private final DatabaseClient database;
  private final Clusters clusters;
  private final StoredRuns runs;
  private final RuleSets ruleSets;
  private final Cases cases;
  private final ServedVerdicts verdicts;
  private final ActionSource actions;
  private final Leaders leaders;
  private final FreshPlans plans;

  /** An explanation, and what policies did about the run. */
  @Schema(name = "ExplanationView")
  record ExplainedRun(@JsonUnwrapped ExplanationView explanation, List<ExplainedAction> actions) {}

  JobRoutes(
      DatabaseClient database,
      Clusters clusters,
      StoredRuns runs,
      RuleSets ruleSets,
      Cases cases,
      ServedVerdicts verdicts,
      ActionSource actions,
      Leaders leaders,
      FreshPlans plans) {
    this.plans = plans;
    this.leaders = leaders;
    this.verdicts = verdicts;
    this.actions = actions;
    this.cases = cases;
    this.database = database;
    this.clusters = clusters;
    this.runs = runs;
    this.ruleSets = ruleSets;
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "Verdicts, newest first")
  @Parameters(LIST)
  @Answers(schema = "Verdict")
  Mono<ResponseEntity<Flux<byte[]>>> list(
      @PathVariable String cluster, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    return leaders
        .visibleTo(caller, cluster)
        .map(visible -> JobFilter.of(cluster, visible).and(query))
        .zipWhen(
            filter -> clusters.require(cluster).map(found -> Period.of(query, found.zone())),
            (filter, period) ->
                filter.and("listed_at >= ? and listed_at < ?", period.start(), period.end()))
        .flatMap(
            inPeriod ->
                VERDICTS.answer(
                    request,
                    query,
                    new JobPages(database, plans, verdicts, cluster, inPeriod, query)));
  }

  @GetMapping("/{id}")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "The verdict of the latest run with that id")
  @Parameters(SUBMIT)
  @Answers(schema = "Verdict")
  Mono<ResponseEntity<byte[]>> verdict(
      @PathVariable String cluster,
      @PathVariable String id,
      Caller caller,
      ServerHttpRequest request) {
    return run(cluster, id, caller, request)
        .flatMap(run -> verdicts.of(cluster, run, run.verdictJson()))
        .map(
            verdict ->
                ResponseEntity.ok()
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(verdict.getBytes(UTF_8)));
  }

  @GetMapping("/{id}/explanation")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(
      summary =
          "Each rule, whether it matched, and the values that decided it; and why the job was warned or cancelled")
  @Parameters(SUBMIT)
  Mono<ExplainedRun> explanation(
      @PathVariable String cluster,
      @PathVariable String id,
      Caller caller,
      ServerHttpRequest request) {
    return run(cluster, id, caller, request)
        .flatMap(
            run ->
                explain(cluster, run)
                    .map(ExplanationView::of)
                    .flatMap(
                        view -> verdicts.of(cluster, run, view.verdict()).map(view::withVerdict))
                    .zipWhen(view -> actions.explained(caller, run.job()), ExplainedRun::new));
  }

  @GetMapping(path = "/{id}/explanation/full", produces = MediaType.APPLICATION_JSON_VALUE)
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "The explanation with the job's record, in the form that explain reads")
  @ApiResponse(
      responseCode = "200",
      description = "An object whose form may change with a release",
      content = @Content(mediaType = "application/json", schema = @Schema(type = "object")))
  @Parameters(SUBMIT)
  Mono<byte[]> fullExplanation(
      @PathVariable String cluster,
      @PathVariable String id,
      Caller caller,
      ServerHttpRequest request) {
    return run(cluster, id, caller, request)
        .flatMap(
            run ->
                actions
                    .explained(caller, run.job())
                    .flatMap(
                        done ->
                            explain(cluster, run)
                                .map(explanation -> ExplanationJson.write(explanation, done))));
  }

  private Mono<Explanation> explain(String cluster, StoredRun run) {
    return cases
        .of(cluster, run)
        .zipWhen(job -> ruleSets.thatGave(run.ruleSet()))
        .publishOn(Schedulers.parallel())
        .map(both -> both.getT1().explain(both.getT2()));
  }

  private Mono<StoredRun> run(String cluster, String id, Caller caller, ServerHttpRequest request) {
    return runs.requested(caller, cluster, id, Query.of(request, SUBMIT));
  }
}
