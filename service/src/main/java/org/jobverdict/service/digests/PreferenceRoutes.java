package org.jobverdict.service.digests;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.web.Fields;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/users/{user}/mail-preferences")
@Tag(name = "Digests")
class PreferenceRoutes {
  private static final int MAX_NAME = 255;

  private final OptOuts optOuts;

  record MailPreferences(@Schema(requiredMode = REQUIRED) @Nullable Boolean monthlyStats) {}

  PreferenceRoutes(OptOuts optOuts) {
    this.optOuts = optOuts;
  }

  @GetMapping
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "Whether a user wants monthly statistics")
  Mono<MailPreferences> get(@PathVariable String user, Caller caller) {
    check(user, caller);
    return optOuts.has(user).map(optedOut -> new MailPreferences(!optedOut));
  }

  @PutMapping
  @Allow({Role.SUPPORT, Role.USER})
  @Operation(summary = "Opts a user out of monthly statistics, or in again")
  Mono<MailPreferences> put(
      @PathVariable String user, @RequestBody MailPreferences wish, Caller caller) {
    check(user, caller);
    Boolean wanted = wish.monthlyStats();
    if (wanted == null) {
      throw Fields.bad("monthlyStats", "must be true or false.");
    }
    return optOuts.set(user, !wanted, caller.name()).thenReturn(wish);
  }

  private static void check(String user, Caller caller) {
    if (user.length() > MAX_NAME || (caller.user() != null && !user.equals(caller.user()))) {
      throw Refusal.notFound("There is no such user whom you may see.");
    }
  }
}
