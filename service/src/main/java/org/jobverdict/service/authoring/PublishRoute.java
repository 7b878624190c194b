package org.jobverdict.service.authoring;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.clusters.Scope;
import org.jobverdict.service.evaluations.Evaluation;
import org.jobverdict.service.evaluations.Evaluations;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.rulesets.Version;
import org.jobverdict.service.rulesets.Versions;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/**
 * Makes a version the active one. An earlier version is published in the same way, to roll back.
 */
@RestController
@Tag(name = "Rules")
class PublishRoute {
  private static final String PARAMETERS = "replacing evaluate " + Scope.PARAMETERS;

  private final RuleSets ruleSets;
  private final Versions versions;
  private final Workshop workshop;
  private final Clusters clusters;
  private final Evaluations evaluations;
  private final AuditLog audit;

  /**
   * The answer. Stored verdicts stay until they are judged again.
   *
   * @param evaluation the one that was started, if that was asked for
   * @param judgeAgain the route that starts one
   */
  record Publication(
      String version, String previous, @Nullable Evaluation evaluation, String judgeAgain) {}

  PublishRoute(
      RuleSets ruleSets,
      Versions versions,
      Workshop workshop,
      Clusters clusters,
      Evaluations evaluations,
      AuditLog audit) {
    this.ruleSets = ruleSets;
    this.versions = versions;
    this.workshop = workshop;
    this.clusters = clusters;
    this.evaluations = evaluations;
    this.audit = audit;
  }

  @PostMapping("/api/v1/rule-sets/{version}/publish")
  @Operation(summary = "Publishes a draft, or rolls back to an earlier version")
  @Parameters(PARAMETERS)
  Mono<Publication> publish(
      @PathVariable String version, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    boolean evaluate = query.choice("evaluate", "false", "true").equals("true");
    String replacing = query.text("replacing");
    return ruleSets
        .require(version)
        .delayUntil(this::checkBase)
        .delayUntil(this::checkTests)
        .zipWhen(found -> Scope.of(query, clusters))
        .flatMap(
            both ->
                audit.recording(
                    caller.name(),
                    swap(both.getT1(), replacing, caller)
                        .flatMap(
                            done ->
                                evaluate
                                    ? withEvaluation(done, both.getT2(), caller)
                                    : Mono.just(done)),
                    done ->
                        new AuditLog.Change(
                            "rules.publish",
                            done.version(),
                            "In place of version " + done.previous())));
  }

  private Mono<Publication> swap(Version version, @Nullable String replacing, Caller caller) {
    return versions
        .lock()
        .then(checkBase(version))
        .doOnNext(active -> checkReplaced(active, replacing))
        .delayUntil(
            active ->
                active.equals(version.version())
                    ? Mono.empty()
                    : versions.publish(version.version(), caller.name()))
        .map(
            previous ->
                new Publication(
                    version.version(),
                    previous,
                    null,
                    "POST /api/v1/evaluations?cluster=&from=&to="));
  }

  private Mono<Publication> withEvaluation(Publication done, Scope scope, Caller caller) {
    return evaluations
        .start(caller.name(), scope.cluster(), scope.period())
        .map(
            started ->
                new Publication(done.version(), done.previous(), started, done.judgeAgain()));
  }

  /** A rollback has no base, so only its caller can say what it is meant to undo. */
  private static void checkReplaced(String active, @Nullable String replacing) {
    if (replacing != null && !replacing.equals(active)) {
      throw Refusal.conflict("Version " + active + " is active, not the one given as replacing.")
          .with("active", active);
    }
  }

  /** Gives the active version, unless publishing a draft over it would undo somebody's change. */
  private Mono<String> checkBase(Version version) {
    return versions
        .publishedAncestor(version)
        .flatMap(
            origin ->
                versions
                    .active()
                    .doOnNext(
                        active -> {
                          if (!origin.equals(version.version()) && !origin.equals(active)) {
                            throw Refusal.conflict(
                                    "Draft %s was made from version %s, but version %s is active now. POST /api/v1/rule-sets/%1$s/rebase carries its changes over."
                                        .formatted(version.version(), origin, active))
                                .with("active", active);
                          }
                        }));
  }

  /** Also leaves the version compiled, so that no request waits for it after the swap. */
  private Mono<TestReport> checkTests(Version version) {
    return ruleSets
        .compiled(version)
        .flatMap(rules -> workshop.run(() -> TestReport.of(version.files(), rules)))
        .doOnNext(
            tests -> {
              if (tests.failed() > 0) {
                throw Refusal.unprocessable(
                        "Version %s is not published, as %d of its tests fail. The first: %s"
                            .formatted(version.version(), tests.failed(), tests.failures().get(0)))
                    .with("errors", tests.failures());
              }
            });
  }
}
