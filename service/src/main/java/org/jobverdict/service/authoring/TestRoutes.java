package org.jobverdict.service.authoring;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import org.jobverdict.facts.text.Times;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleTestEdits;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.Cases;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.rulesets.Version;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Writes a version's tests, so that nobody has to by hand. */
@RestController
@RequestMapping("/api/v1/rule-sets/{version}/tests")
@Tag(name = "Rules")
class TestRoutes {
  private static final int MAX_NAME = 200;

  private final RuleSets ruleSets;
  private final Drafts drafts;
  private final Workshop workshop;
  private final Clusters clusters;
  private final StoredRuns runs;
  private final Cases cases;

  /**
   * A stored job, and what to expect of it.
   *
   * @param rule by default that of the job's main conclusion
   * @param matches by default what the version gives now
   */
  record NewTest(
      @Schema(requiredMode = REQUIRED) @Nullable String cluster,
      @Schema(requiredMode = REQUIRED) @Nullable String job,
      @Nullable Instant submit,
      @Nullable String rule,
      @Nullable Boolean matches,
      @Nullable String name,
      @Nullable String message) {}

  record Acceptance(@Nullable String message) {}

  TestRoutes(
      RuleSets ruleSets,
      Drafts drafts,
      Workshop workshop,
      Clusters clusters,
      StoredRuns runs,
      Cases cases) {
    this.ruleSets = ruleSets;
    this.drafts = drafts;
    this.workshop = workshop;
    this.clusters = clusters;
    this.runs = runs;
    this.cases = cases;
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Makes a draft in which a stored job is a test case")
  Mono<ResponseEntity<DraftView>> addTest(
      @PathVariable String version, @RequestBody NewTest test, Caller caller) {
    String cluster = test.cluster();
    String job = test.job();
    if (cluster == null || job == null) {
      throw Refusal.unprocessable("Name a stored job with cluster and job.");
    }
    if (test.name() != null && test.name().length() > MAX_NAME) {
      throw Refusal.unprocessable("name is longer than " + MAX_NAME + " characters.");
    }
    Instant submit = test.submit();
    if (submit != null
        && (submit.getEpochSecond() < 0 || submit.getEpochSecond() > Times.LATEST_SECOND)) {
      throw Refusal.unprocessable("submit is no time at which a job can have been submitted.");
    }
    String name = Objects.requireNonNullElse(test.name(), "job " + job + " on " + cluster);
    String message = Objects.requireNonNullElse(test.message(), "Add a test: " + name);
    return clusters
        .require(cluster)
        .flatMap(found -> runs.require(caller, cluster, job, submit))
        .flatMap(run -> cases.of(cluster, run))
        .flatMap(
            stored ->
                draft(
                    caller,
                    version,
                    message,
                    edits ->
                        edits.add(
                            stored.job(),
                            stored.circumstances(),
                            test.rule(),
                            test.matches(),
                            name)));
  }

  @PostMapping("/accept")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Makes a draft whose failing tests expect what the version gives now")
  Mono<ResponseEntity<DraftView>> acceptResults(
      @PathVariable String version,
      @RequestBody(required = false) @Nullable Acceptance acceptance,
      Caller caller) {
    String message = acceptance == null ? null : acceptance.message();
    return draft(
        caller,
        version,
        Objects.requireNonNullElse(message, "Accept the new results of the tests"),
        RuleTestEdits::accept);
  }

  private Mono<ResponseEntity<DraftView>> draft(
      Caller caller, String version, String message, Function<RuleTestEdits, RuleFiles> edit) {
    return ruleSets
        .require(version)
        .flatMap(
            base ->
                edited(base, edit).flatMap(files -> drafts.create(caller, base, message, files)));
  }

  private Mono<RuleFiles> edited(Version base, Function<RuleTestEdits, RuleFiles> edit) {
    return ruleSets
        .compiled(base)
        .flatMap(rules -> workshop.run(() -> edit.apply(new RuleTestEdits(base.files(), rules))))
        .onErrorMap(
            RuleTestEdits.Refused.class,
            refused -> Refusal.unprocessable(String.valueOf(refused.getMessage())));
  }
}
