package org.jobverdict.service.stats;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Leaders;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/accounts/{account}/stats")
@Tag(name = "Statistics")
class AccountStatRoutes {
  private final Clusters clusters;
  private final Leaders leaders;
  private final StatAnswers answers;

  AccountStatRoutes(Clusters clusters, Leaders leaders, StatAnswers answers) {
    this.clusters = clusters;
    this.leaders = leaders;
    this.answers = answers;
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "An account's months, oldest first")
  @Parameters(StatAnswers.MONTHS)
  @Answers(schema = "AccountStat")
  Mono<ResponseEntity<Flux<byte[]>>> months(
      @PathVariable String cluster,
      @PathVariable String account,
      Caller caller,
      ServerHttpRequest request) {
    return owner(cluster, account, caller).flatMap(owner -> answers.months(owner, request));
  }

  @GetMapping("/{month}")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "An account's figures for one month, such as 2026-03")
  @Parameters(StatAnswers.MONTH)
  @Answers(schema = "AccountStat")
  Mono<ResponseEntity<byte[]>> month(
      @PathVariable String cluster,
      @PathVariable String account,
      @PathVariable String month,
      Caller caller,
      ServerHttpRequest request) {
    return owner(cluster, account, caller).flatMap(owner -> answers.month(owner, month, request));
  }

  @GetMapping("/total")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "An account's figures for any period")
  @Parameters(StatAnswers.TOTAL)
  @Answers(schema = "AccountTotal")
  Mono<ResponseEntity<byte[]>> total(
      @PathVariable String cluster,
      @PathVariable String account,
      Caller caller,
      ServerHttpRequest request) {
    return owner(cluster, account, caller).flatMap(owner -> answers.total(owner, request));
  }

  private Mono<Owner> owner(String cluster, String account, Caller caller) {
    return clusters
        .require(cluster)
        .filterWhen(found -> leaders.leads(caller, cluster, account))
        .map(found -> new Owner(Scope.ACCOUNT, found, account))
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There are no statistics of such an account that you may see.")));
  }
}
