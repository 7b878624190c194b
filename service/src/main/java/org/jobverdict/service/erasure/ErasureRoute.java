package org.jobverdict.service.erasure;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** The name travels in the body, as an address would stay in the logs of proxies. */
@RestController
@Tag(name = "Access")
class ErasureRoute {
  private static final int MAX_NAME = 1000;

  record ErasureRequest(@Nullable String user) {}

  private final Erasures erasures;

  ErasureRoute(Erasures erasures) {
    this.erasures = erasures;
  }

  @PostMapping("/api/v1/erasures")
  @Operation(
      summary = "Erases a user's personal data on all clusters, for good",
      description =
          "Their jobs stay in the totals under a new, meaningless name, which is answered as"
              + " pseudonym. Rules never change, so ruleVersions lists those that still name the user.")
  Mono<Erasures.Erasure> erase(@RequestBody ErasureRequest body, Caller caller) {
    String user = body.user();
    if (user == null
        || user.isBlank()
        || user.length() > MAX_NAME
        || user.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.badRequest(
          "\"user\" must have 1 to " + MAX_NAME + " characters, and no control characters.");
    }
    return erasures.erase(user, caller.name());
  }
}
