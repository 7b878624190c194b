package org.jobverdict.service.authoring;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.change.Difference;
import org.jobverdict.rules.change.Merge;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.rulesets.Version;
import org.jobverdict.service.rulesets.VersionSummary;
import org.jobverdict.service.rulesets.Versions;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/rule-sets")
@Tag(name = "Rules")
class VersionRoutes {
  private final RuleSets ruleSets;
  private final Versions versions;
  private final Drafts drafts;
  private final Workshop workshop;
  private final Listing<VersionSummary> history;

  /**
   * {@code origin} is the published version that a draft began from, or else the version itself.
   */
  record VersionView(
      @JsonUnwrapped VersionSummary summary, String origin, Map<String, String> files) {}

  record Warnings(List<RuleError> warnings) {}

  VersionRoutes(
      RuleSets ruleSets, Versions versions, Drafts drafts, Workshop workshop, JsonMapper json) {
    this.ruleSets = ruleSets;
    this.versions = versions;
    this.drafts = drafts;
    this.workshop = workshop;
    this.history = RecordListings.of(json, VersionSummary.class);
  }

  @GetMapping
  @Operation(summary = "Every version of the rules, newest first")
  @Parameters(Listing.PARAMETERS)
  @Answers(VersionSummary.class)
  Mono<ResponseEntity<Flux<byte[]>>> history(ServerHttpRequest request) {
    return history.answer(
        request,
        Query.of(request, Listing.PARAMETERS),
        new NewestFirst<>(VersionSummary::version, versions::below));
  }

  @GetMapping("/{version}")
  @Operation(summary = "A version with its files; \"active\" names the one that judges")
  Mono<VersionView> version(@PathVariable String version) {
    return ruleSets
        .require(version)
        .flatMap(
            found ->
                versions
                    .summary(found)
                    .zipWhen(
                        summary -> versions.publishedAncestor(found),
                        (summary, origin) ->
                            new VersionView(summary, origin, found.files().files())));
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Makes a draft from a version and some changed files")
  Mono<ResponseEntity<DraftView>> draft(@RequestBody Edit edit, Caller caller) {
    if (edit.base() == null) {
      throw Refusal.unprocessable("base is missing; give the version that you edited.");
    }
    String message = Objects.requireNonNullElse(edit.message(), "");
    return ruleSets
        .require(edit.base())
        .onErrorMap(
            Refusal.class, missing -> Refusal.unprocessable("base: " + missing.getMessage()))
        .flatMap(base -> drafts.create(caller, base, message, edit.applyTo(base.files())));
  }

  @PostMapping("/{version}/rebase")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Makes the changes of a draft again, on the active version")
  Mono<ResponseEntity<DraftView>> rebase(@PathVariable String version, Caller caller) {
    return ruleSets
        .require(version)
        .zipWhen(draft -> versions.publishedAncestor(draft).flatMap(ruleSets::require))
        .flatMap(
            both ->
                ruleSets
                    .require("active")
                    .flatMap(active -> rebase(caller, both.getT1(), both.getT2(), active)));
  }

  @GetMapping("/{version}/diff")
  @Operation(summary = "How a version differs from another, by file and by rule")
  @Parameters("against")
  Mono<Difference> diff(@PathVariable String version, ServerHttpRequest request) {
    String against = Query.of(request, "against").text("against");
    return ruleSets
        .require(version)
        .zipWhen(
            after ->
                (against != null ? Mono.just(against) : startingPoint(after))
                    .flatMap(ruleSets::require))
        .flatMap(
            both ->
                Mono.zip(compiledIfSound(both.getT2()), compiledIfSound(both.getT1()))
                    .flatMap(
                        rules ->
                            workshop.run(
                                () ->
                                    Difference.between(
                                        both.getT2().files(),
                                        rules.getT1().orElse(null),
                                        both.getT1().files(),
                                        rules.getT2().orElse(null)))));
  }

  @GetMapping("/{version}/tests")
  @Operation(summary = "Runs a version's tests")
  Mono<TestReport> tests(@PathVariable String version) {
    return ruleSets
        .require(version)
        .zipWhen(ruleSets::compiled)
        .flatMap(both -> workshop.run(() -> TestReport.of(both.getT1().files(), both.getT2())));
  }

  @GetMapping("/{version}/warnings")
  @Operation(summary = "What is legal in a version, but probably a slip")
  Mono<Warnings> warnings(@PathVariable String version) {
    return ruleSets
        .require(version)
        .flatMap(ruleSets::compiled)
        .map(rules -> new Warnings(rules.warnings()));
  }

  @GetMapping("/{version}/vocabulary")
  @Operation(summary = "The facts, fields, metrics and ids that a version's rules can name")
  Mono<Vocabulary> vocabulary(@PathVariable String version) {
    return ruleSets
        .require(version)
        .flatMap(this::compiledIfSound)
        .map(rules -> Vocabulary.of(rules.map(RuleSet::rules).orElse(List.of())));
  }

  private Mono<ResponseEntity<DraftView>> rebase(
      Caller caller, Version draft, Version origin, Version active) {
    if (origin.version().equals(draft.version())) {
      throw Refusal.conflict("Version " + draft.version() + " was published, so it is no draft.");
    }
    return workshop
        .run(() -> Merge.of(origin.files(), draft.files(), active.files()))
        .flatMap(
            merge -> {
              if (!merge.conflicts().isEmpty()) {
                throw Refusal.conflict(
                        "The draft and the active version change the same lines of "
                            + String.join(", ", merge.conflicts())
                            + "; make a new draft by hand.")
                    .with("conflicts", merge.conflicts());
              }
              int builtIn =
                  draft.builtIn() == origin.builtIn()
                      ? active.builtIn()
                      : Math.max(draft.builtIn(), active.builtIn());
              return drafts.create(
                  caller, active.version(), builtIn, draft.message(), merge.files());
            });
  }

  /** The published version from which its chain of drafts began. */
  private Mono<String> startingPoint(Version version) {
    return ruleSets
        .require(Objects.requireNonNullElse(version.base(), version.version()))
        .flatMap(versions::publishedAncestor);
  }

  /** A merge with new built-in rules is stored even if it does not compile, to be mended. */
  private Mono<Optional<RuleSet>> compiledIfSound(Version version) {
    return ruleSets.compiled(version).onErrorComplete(Refusal.class).singleOptional();
  }
}
