package org.jobverdict.service.actions;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.actions.Breakers.Breaker;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Actions")
class BrakeRoutes {
  private final ActionSwitch actionSwitch;
  private final Breakers breakers;
  private final Clusters clusters;

  record Switching(@Schema(requiredMode = REQUIRED) @Nullable Boolean stopped) {}

  record Closing(@Nullable Integer toleratedPercent) {}

  BrakeRoutes(ActionSwitch actionSwitch, Breakers breakers, Clusters clusters) {
    this.actionSwitch = actionSwitch;
    this.breakers = breakers;
    this.clusters = clusters;
  }

  @GetMapping("/action-switch")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "Whether all actions are stopped")
  Mono<ActionSwitch.Position> position() {
    return actionSwitch.position();
  }

  @PutMapping("/action-switch")
  @Operation(summary = "Stops or resumes all warnings, cancellations and digests")
  Mono<ActionSwitch.Position> set(@RequestBody Switching body, Caller caller) {
    if (body.stopped() == null) {
      throw Refusal.unprocessable("stopped is missing; give true or false.");
    }
    return actionSwitch.set(body.stopped(), caller.name());
  }

  @GetMapping("/clusters/{cluster}/breaker")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "Whether a cluster's breaker is open, and why")
  Mono<Breaker> breaker(@PathVariable String cluster) {
    return clusters.require(cluster).then(breakers.of(cluster));
  }

  @PostMapping("/clusters/{cluster}/breaker/close")
  @Operation(summary = "Closes an open breaker")
  Mono<Breaker> close(
      @PathVariable String cluster,
      @RequestBody(required = false) @Nullable Closing body,
      Caller caller) {
    Integer tolerated = body == null ? null : body.toleratedPercent();
    if (tolerated != null && (tolerated < 1 || tolerated > 100)) {
      throw Refusal.unprocessable("toleratedPercent must be from 1 to 100.");
    }
    return breakers.close(cluster, tolerated, caller.name());
  }
}
