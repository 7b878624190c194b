package org.jobverdict.service.access;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Names the leaders of an account, which need not have any jobs yet. */
@RestController
@RequestMapping("/api/v1/clusters/{cluster}/accounts/{account}/leaders")
@Tag(name = "Access")
class LeaderRoutes {
  record AccountLeaders(@Schema(requiredMode = REQUIRED) @Nullable List<String> leaders) {}

  private final Leaders leaders;
  private final AuditLog audit;

  LeaderRoutes(Leaders leaders, AuditLog audit) {
    this.audit = audit;
    this.leaders = leaders;
  }

  @GetMapping
  @Operation(summary = "The users who lead an account")
  Mono<AccountLeaders> leaders(@PathVariable String cluster, @PathVariable String account) {
    return leaders.of(cluster, account).map(AccountLeaders::new);
  }

  @PutMapping
  @Operation(summary = "Replaces the leaders of an account, who see all its jobs")
  Mono<AccountLeaders> setLeaders(
      @PathVariable String cluster,
      @PathVariable String account,
      @RequestBody AccountLeaders body,
      Caller caller) {
    if (body.leaders() == null) {
      throw Refusal.badRequest("\"leaders\" must be a list of user names.");
    }
    Mono<List<String>> change =
        leaders.replace(
            Grant.name("cluster", cluster),
            Grant.name("account", account),
            body.leaders().stream().map(user -> Grant.name("leaders", user)).toList());
    return audit
        .recording(
            caller.name(),
            change,
            names ->
                new AuditLog.Change(
                    "leaders.set", cluster + "/" + account, String.join(", ", names)))
        .map(AccountLeaders::new);
  }
}
