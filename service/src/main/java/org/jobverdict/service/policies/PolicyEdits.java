package org.jobverdict.service.policies;

import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Changes to policies, with bodies as the API takes them. Each is one transaction with its version
 * and its audit entry; one that changes nothing leaves neither.
 */
@Component
class PolicyEdits {
  static final int MAX_POLICIES = 100;

  private static final JsonMapper JSON = JsonMapper.shared();

  private final Policies policies;
  private final PolicyChecks checks;
  private final AuditLog audit;
  private final TransactionalOperator transaction;
  private final Clock clock;

  PolicyEdits(
      Policies policies,
      PolicyChecks checks,
      AuditLog audit,
      TransactionalOperator transaction,
      Clock clock) {
    this.policies = policies;
    this.checks = checks;
    this.audit = audit;
    this.transaction = transaction;
    this.clock = clock;
  }

  /** The new policy is never armed. */
  Mono<Policy> create(JsonNode body, String actor) {
    return Mono.fromSupplier(() -> PolicyBody.whole(body, null))
        .delayUntil(policy -> checks.requireProblems(policy, List.of()))
        .flatMap(
            policy ->
                locked(
                    policies
                        .all()
                        .map(Policy::id)
                        .collectList()
                        .doOnNext(ids -> requireRoom(ids, policy.id()))
                        .then(policies.lastVersion(policy.id()))
                        .flatMap(last -> save(null, policy.as(last + 1, null), actor, "create"))));
  }

  /** Replaces all its terms. It stays armed only if it is enabled and no harsher than it was. */
  Mono<Policy> replace(String id, JsonNode body, String actor) {
    return edit(id, stored -> PolicyBody.whole(body, stored), actor);
  }

  /** Like {@link #replace}, for the terms that the body has. */
  Mono<Policy> amend(String id, JsonNode body, String actor) {
    return edit(id, stored -> PolicyBody.edits(body, stored), actor);
  }

  /** {@code seen} is the version that the actor means to arm; null for whichever is stored. */
  Mono<Policy> arm(String id, @Nullable Integer seen, String actor) {
    return change(
        id,
        stored -> {
          PolicyBody.checkVersion(JSON.createObjectNode().put("version", seen), stored);
          if (!stored.enabled()) {
            throw Refusal.conflict("Policy " + id + " is not enabled; enable it, and then arm it.");
          }
          return stored.armed()
              ? Mono.just(stored)
              : save(stored, stored.as(stored.version() + 1, clock.instant()), actor, "arm");
        });
  }

  Mono<Policy> disarm(String id, String actor) {
    return change(
        id,
        stored ->
            stored.armed()
                ? save(stored, stored.as(stored.version() + 1, null), actor, "disarm")
                : Mono.just(stored));
  }

  /** Its history, and what it did, are kept. */
  Mono<Void> delete(String id, String actor) {
    return change(
            id, stored -> save(stored, stored.as(stored.version() + 1, null), actor, "delete"))
        .then();
  }

  private Mono<Policy> edit(String id, UnaryOperator<Policy> body, String actor) {
    return change(
        id,
        stored -> {
          Policy said = body.apply(stored);
          if (said.as(stored.version(), stored.armedSince()).equals(stored)) {
            return Mono.just(stored);
          }
          boolean trusted = said.enabled() && said.noHarsherThan(stored);
          Policy next = said.as(stored.version() + 1, trusted ? stored.armedSince() : null);
          return checks
              .requireProblems(next, stored.conclusions())
              .then(save(stored, next, actor, "edit"));
        });
  }

  private Mono<Policy> change(String id, Function<Policy, Mono<Policy>> work) {
    return locked(policies.require(id).flatMap(work));
  }

  private Mono<Policy> locked(Mono<Policy> work) {
    return transaction.transactional(policies.lock().then(work));
  }

  private Mono<Policy> save(@Nullable Policy before, Policy after, String actor, String action) {
    return audit.recording(
        actor,
        policies.add(after, actor, action),
        saved -> new AuditLog.Change("policies." + action, saved.id(), detail(before, saved)));
  }

  private static String detail(@Nullable Policy before, Policy after) {
    String head = "Version %d of %s".formatted(after.version(), after.title());
    if (before == null) {
      return head;
    }
    JsonNode old = JSON.valueToTree(before);
    JsonNode now = JSON.valueToTree(after);
    List<String> changed =
        now.propertyNames().stream()
            .filter(key -> !List.of("version", "armedSince").contains(key))
            .filter(key -> !now.get(key).equals(old.get(key)))
            .map(key -> now.get(key).isContainer() ? key : key + " to " + now.get(key).asString())
            .toList();
    return changed.isEmpty() ? head : head + "; changed " + String.join(", ", changed);
  }

  private static void requireRoom(List<String> ids, String id) {
    if (ids.contains(id)) {
      throw Refusal.conflict("There is a policy " + id + " already; PUT replaces it.");
    }
    if (ids.size() >= MAX_POLICIES) {
      throw Refusal.conflict("There are " + MAX_POLICIES + " policies already; delete one first.");
    }
  }
}
