package org.jobverdict.service.authoring;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.service.authoring.BacktestTally.Pair;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.clusters.Scope;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.jobs.Stretch;
import org.jobverdict.service.jobs.Sweeps;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.suggestions.SuggestionTrials;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Judges stored jobs by any version, and changes nothing. It takes no lock and lives only as long
 * as its request, so closing the connection cancels it.
 */
@RestController
@Tag(name = "Rules")
class BacktestRoute {
  static final int MAX_RUNNING = 4;

  private static final int FIRST_BATCH = 250;

  /** After the first batch, which gives a first impression at once. */
  private static final int BATCHES_PER_EVENT = 5;

  private final RuleSets ruleSets;
  private final Clusters clusters;
  private final StoredRuns runs;
  private final Sweeps sweeps;
  private final SuggestionTrials trials;
  private final Semaphore places = new Semaphore(MAX_RUNNING);

  private record Plan(RuleSet rules, RuleSet active, Scope scope, long total) {}

  BacktestRoute(
      RuleSets ruleSets,
      Clusters clusters,
      StoredRuns runs,
      Sweeps sweeps,
      SuggestionTrials trials) {
    this.trials = trials;
    this.ruleSets = ruleSets;
    this.clusters = clusters;
    this.runs = runs;
    this.sweeps = sweeps;
  }

  @PostMapping("/api/v1/rule-sets/{version}/backtest")
  @Operation(
      summary =
          "What this version would do to the stored verdicts; with progress as text/event-stream")
  @Parameters(Scope.PARAMETERS)
  @ApiResponse(
      responseCode = "200",
      description = "The result, or events named progress and result with such data",
      content = {
        @Content(mediaType = "application/json", schema = @Schema(implementation = Backtest.class)),
        @Content(mediaType = "text/event-stream", schema = @Schema(implementation = Backtest.class))
      })
  Mono<ResponseEntity<?>> backtest(@PathVariable String version, ServerHttpRequest request) {
    Query query = Query.of(request, Scope.PARAMETERS);
    boolean events =
        request.getHeaders().getAccept().stream()
            .anyMatch(MediaType.TEXT_EVENT_STREAM::equalsTypeAndSubtype);
    return ruleSets
        .require(version)
        .flatMap(ruleSets::compiled)
        .flatMap(
            rules ->
                Scope.of(query, clusters)
                    .flatMap(
                        scope ->
                            runs.count(scope.cluster(), scope.period())
                                .zipWhen(
                                    total -> ruleSets.active(),
                                    (total, active) -> new Plan(rules, active, scope, total))))
        .publishOn(Schedulers.parallel())
        .flatMap(
            plan ->
                events
                    ? Mono.just(
                        ResponseEntity.ok()
                            .contentType(MediaType.TEXT_EVENT_STREAM)
                            .body(events(plan)))
                    : events(plan)
                        .last()
                        .map(
                            result ->
                                ResponseEntity.ok()
                                    .contentType(MediaType.APPLICATION_JSON)
                                    .body(requireNonNull(result.data()))));
  }

  int freePlaces() {
    return places.availablePermits();
  }

  private Flux<ServerSentEvent<Backtest>> events(Plan plan) {
    return Flux.using(
        () -> {
          if (!places.tryAcquire()) {
            throw Refusal.busy(MAX_RUNNING + " backtests are running already.");
          }
          return new BacktestTally(plan.rules(), plan.active(), plan.total());
        },
        tally ->
            judged(plan)
                .map(tally::add)
                .index()
                .filter(step -> step.getT1() % BATCHES_PER_EVENT == 0)
                .map(step -> ServerSentEvent.builder(tally.result(false)).event("progress").build())
                .concatWith(
                    covered(plan)
                        .concatMap(
                            cluster ->
                                trials.run(
                                    tally.suggestions(),
                                    cluster,
                                    plan.scope().period(),
                                    plan.rules()))
                        .then(
                            Mono.fromSupplier(
                                () ->
                                    ServerSentEvent.builder(tally.result(true))
                                        .event("result")
                                        .build()))),
        tally -> places.release());
  }

  private Flux<String> covered(Plan plan) {
    return clusters
        .all()
        .map(Cluster::name)
        .filter(plan.scope()::covers)
        .collectList()
        .flatMapIterable(Function.identity());
  }

  private Flux<List<Pair>> judged(Plan plan) {
    return covered(plan)
        .concatMap(
            cluster ->
                pages(Stretch.of(cluster, plan.scope().period()))
                    .flatMapSequential(
                        page -> sweeps.judge(page, plan.rules(), Pair::new), Sweeps.AT_ONCE, 1),
            1);
  }

  private Flux<Sweeps.Page<Standing>> pages(Stretch all) {
    return page(all, FIRST_BATCH)
        .expand(page -> page(all.beyond(page.stretch().until()), Sweeps.PAGE));
  }

  private Mono<Sweeps.Page<Standing>> page(Stretch left, int most) {
    return sweeps.first(left, most, Standing.COLUMNS, Standing::of).filter(page -> !page.isEmpty());
  }
}
