package org.jobverdict.service.policies;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.policies.PolicyChecks.CheckedPolicy;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/policies")
@Tag(name = "Policies")
class PolicyRoutes {
  private final Policies policies;
  private final PolicyEdits edits;
  private final PolicyChecks checks;
  private final Listing<CheckedPolicy> listing;
  private final Listing<Policies.Revision> revisions;

  record Arming(@Nullable Integer version) {}

  PolicyRoutes(Policies policies, PolicyEdits edits, PolicyChecks checks, JsonMapper json) {
    this.policies = policies;
    this.edits = edits;
    this.checks = checks;
    this.listing = RecordListings.of(json, CheckedPolicy.class);
    this.revisions = RecordListings.of(json, Policies.Revision.class);
  }

  @GetMapping
  @Operation(summary = "The policies for warning and cancelling, by id")
  @Parameters(Listing.PARAMETERS)
  @Answers(CheckedPolicy.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    Query query = Query.of(request, Listing.PARAMETERS);
    return checks
        .checker()
        .flatMap(checker -> policies.all().map(checker).collectList())
        .flatMap(all -> listing.answer(request, query, all));
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Creates a policy, which rehearses until it is armed")
  Mono<CheckedPolicy> create(@RequestBody @Schema(ref = "NewPolicy") JsonNode body, Caller caller) {
    return checked(edits.create(body, caller.name()));
  }

  @GetMapping("/{id}")
  @Operation(summary = "One policy")
  Mono<CheckedPolicy> get(@PathVariable String id) {
    return checked(policies.require(id));
  }

  @PutMapping("/{id}")
  @Operation(summary = "Replaces a policy's terms; harsher ones disarm it")
  Mono<CheckedPolicy> replace(
      @PathVariable String id,
      @RequestBody @Schema(ref = "WholePolicy") JsonNode body,
      Caller caller) {
    return checked(edits.replace(id, body, caller.name()));
  }

  @PatchMapping("/{id}")
  @Operation(summary = "Sets the terms that are given; harsher ones disarm the policy")
  Mono<CheckedPolicy> amend(
      @PathVariable String id,
      @RequestBody @Schema(implementation = PolicyBody.Shape.class) JsonNode body,
      Caller caller) {
    return checked(edits.amend(id, body, caller.name()));
  }

  @PostMapping("/{id}/arm")
  @Operation(summary = "Lets a policy send mail and cancel jobs; only the body's version, if given")
  Mono<CheckedPolicy> arm(
      @PathVariable String id,
      @RequestBody(required = false) @Nullable Arming body,
      Caller caller) {
    return checked(edits.arm(id, body == null ? null : body.version(), caller.name()));
  }

  @PostMapping("/{id}/disarm")
  @Operation(summary = "Makes a policy rehearse again")
  Mono<CheckedPolicy> disarm(@PathVariable String id, Caller caller) {
    return checked(edits.disarm(id, caller.name()));
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Deletes a policy; its history and actions stay")
  Mono<Void> delete(@PathVariable String id, Caller caller) {
    return edits.delete(id, caller.name());
  }

  @GetMapping("/{id}/history")
  @Operation(summary = "Every version of a policy, newest first; also once it is deleted")
  @Parameters(Listing.PARAMETERS)
  @Answers(Policies.Revision.class)
  Mono<ResponseEntity<Flux<byte[]>>> history(@PathVariable String id, ServerHttpRequest request) {
    Query query = Query.of(request, Listing.PARAMETERS);
    return policies.history(id).flatMap(source -> revisions.answer(request, query, source));
  }

  private Mono<CheckedPolicy> checked(Mono<Policy> policy) {
    return policy.zipWhen(found -> checks.checker(), (found, checker) -> checker.apply(found));
  }
}
