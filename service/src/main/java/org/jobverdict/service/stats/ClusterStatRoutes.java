package org.jobverdict.service.stats;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/stats")
@Tag(name = "Statistics")
class ClusterStatRoutes {
  private final Clusters clusters;
  private final StatAnswers answers;

  ClusterStatRoutes(Clusters clusters, StatAnswers answers) {
    this.clusters = clusters;
    this.answers = answers;
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The whole cluster's months, oldest first")
  @Parameters(StatAnswers.MONTHS)
  @Answers(schema = "ClusterStat")
  Mono<ResponseEntity<Flux<byte[]>>> months(
      @PathVariable String cluster, ServerHttpRequest request) {
    return owner(cluster).flatMap(owner -> answers.months(owner, request));
  }

  @GetMapping("/{month}")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The whole cluster's figures for one month, such as 2026-03")
  @Parameters(StatAnswers.MONTH)
  @Answers(schema = "ClusterStat")
  Mono<ResponseEntity<byte[]>> month(
      @PathVariable String cluster, @PathVariable String month, ServerHttpRequest request) {
    return owner(cluster).flatMap(owner -> answers.month(owner, month, request));
  }

  @GetMapping("/total")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The whole cluster's figures for any period")
  @Parameters(StatAnswers.TOTAL)
  @Answers(schema = "ClusterTotal")
  Mono<ResponseEntity<byte[]>> total(@PathVariable String cluster, ServerHttpRequest request) {
    return owner(cluster).flatMap(owner -> answers.total(owner, request));
  }

  @GetMapping("/{month}/users")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Every user's figures for one month, by name")
  @Parameters(Listing.PARAMETERS)
  @Answers(schema = "UserStat")
  Mono<ResponseEntity<Flux<byte[]>>> users(
      @PathVariable String cluster, @PathVariable String month, ServerHttpRequest request) {
    return clusters.require(cluster).flatMap(found -> answers.users(cluster, month, request));
  }

  private Mono<Owner> owner(String cluster) {
    return clusters.require(cluster).map(found -> new Owner(Scope.CLUSTER, found, cluster));
  }
}
