package org.jobverdict.service.evaluations;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import org.apache.commons.csv.CSVFormat;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/evaluations")
@Tag(name = "Evaluations")
class EvaluationRoutes implements Listing.Source<Evaluation> {
  private static final String SCOPE = "cluster " + Period.PARAMETERS;

  private final Evaluations evaluations;
  private final Clusters clusters;
  private final Listing<Evaluation> listing;

  EvaluationRoutes(Evaluations evaluations, Clusters clusters, JsonMapper json) {
    this.evaluations = evaluations;
    this.clusters = clusters;
    this.listing =
        new Listing<>(
            json::writeValueAsString,
            "id,cluster,from,to,state,done,total,rewritten,created",
            EvaluationRoutes::csv);
  }

  @PostMapping
  @Operation(summary = "Starts judging the stored jobs of a period again")
  @Parameters(SCOPE)
  Mono<ResponseEntity<Evaluation>> start(ServerHttpRequest request) {
    Query query = Query.of(request, SCOPE);
    String cluster = query.text("cluster");
    return (cluster == null
            ? Mono.just(Clusters.DEFAULT_ZONE)
            : clusters.require(cluster).map(Cluster::zone))
        .flatMap(zone -> evaluations.start(cluster, Period.of(query, zone)))
        .map(
            started ->
                ResponseEntity.accepted()
                    .location(URI.create("evaluations/" + started.id()))
                    .body(started));
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The evaluations, newest first")
  @Parameters(Listing.PARAMETERS)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    return listing.answer(request, Query.of(request, Listing.PARAMETERS), this);
  }

  @GetMapping("/{id}")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "How far an evaluation has come")
  Mono<Evaluation> get(@PathVariable String id) {
    return evaluations.require(id);
  }

  @PostMapping("/{id}/stop")
  @Operation(summary = "Stops an evaluation; the verdicts that it has given stay")
  Mono<Evaluation> stop(@PathVariable String id) {
    return evaluations.end(Evaluations.number(id), "stopped", null).then(evaluations.require(id));
  }

  @Override
  public Flux<Evaluation> after(@Nullable String position, int limit) {
    if (position != null && Evaluations.number(position) == 0) {
      throw Listing.badCursor();
    }
    return evaluations.before(
        position == null ? Long.MAX_VALUE : Evaluations.number(position), limit);
  }

  @Override
  public String positionOf(Evaluation evaluation) {
    return evaluation.id();
  }

  private static String csv(Evaluation each) {
    return CSVFormat.RFC4180.format(
        each.id(),
        each.cluster(),
        each.from(),
        each.to(),
        each.state(),
        each.done(),
        each.total(),
        each.rewritten(),
        each.created());
  }
}
