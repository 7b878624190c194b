package org.jobverdict.service.policies;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.clusters.Scope;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Policies")
class TrialRoute {
  private static final String PARAMETERS = Scope.PARAMETERS + " windows";
  private static final int DEFAULT_WINDOWS = 2000;
  private static final int MAX_WINDOWS = 1_000_000;

  private final Policies policies;
  private final PolicyChecks checks;
  private final PolicyTrials trials;
  private final Clusters clusters;

  TrialRoute(Policies policies, PolicyChecks checks, PolicyTrials trials, Clusters clusters) {
    this.policies = policies;
    this.checks = checks;
    this.trials = trials;
    this.clusters = clusters;
  }

  @PostMapping("/api/v1/policies/{id}/trial")
  @Operation(
      summary = "What a policy, with any terms that the body changes, would have done to past jobs")
  @Parameters(PARAMETERS)
  Mono<PolicyTrial> trial(
      @PathVariable String id,
      @RequestBody(required = false) @Schema(implementation = PolicyBody.Shape.class)
          @Nullable JsonNode body,
      ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    int windows = query.whole("windows", DEFAULT_WINDOWS, 0, MAX_WINDOWS);
    return policies
        .require(id)
        .flatMap(stored -> body == null ? Mono.just(stored) : edited(stored, body))
        .flatMap(
            policy ->
                Scope.of(query, clusters).flatMap(scope -> trials.run(policy, scope, windows)));
  }

  private Mono<Policy> edited(Policy stored, JsonNode body) {
    Policy tried = PolicyBody.edits(body, stored);
    return checks.requireProblems(tried, stored.conclusions()).thenReturn(tried);
  }
}
