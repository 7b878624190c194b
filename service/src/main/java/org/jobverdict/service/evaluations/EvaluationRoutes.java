package org.jobverdict.service.evaluations;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.clusters.Scope;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/evaluations")
@Tag(name = "Evaluations")
class EvaluationRoutes {

  private final Evaluations evaluations;
  private final Clusters clusters;
  private final Listing<Evaluation> listing;

  EvaluationRoutes(Evaluations evaluations, Clusters clusters, JsonMapper json) {
    this.evaluations = evaluations;
    this.clusters = clusters;
    this.listing = RecordListings.of(json, Evaluation.class);
  }

  @PostMapping
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Starts judging the stored jobs of a period again")
  @Parameters(Scope.PARAMETERS)
  Mono<ResponseEntity<Evaluation>> start(Caller caller, ServerHttpRequest request) {
    return Scope.of(Query.of(request, Scope.PARAMETERS), clusters)
        .flatMap(scope -> evaluations.start(caller.name(), scope.cluster(), scope.period()))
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
  @Answers(Evaluation.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    return listing.answer(
        request,
        Query.of(request, Listing.PARAMETERS),
        new NewestFirst<>(Evaluation::id, evaluations::before));
  }

  @GetMapping("/{id}")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "How far an evaluation has come")
  Mono<Evaluation> get(@PathVariable String id) {
    return evaluations.require(id);
  }

  @PostMapping("/{id}/stop")
  @Operation(summary = "Stops an evaluation; the verdicts that it has given stay")
  Mono<Evaluation> stop(@PathVariable String id, Caller caller) {
    return evaluations.stop(caller.name(), id);
  }
}
