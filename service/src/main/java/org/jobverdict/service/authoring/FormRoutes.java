package org.jobverdict.service.authoring;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.forms.InvalidFormException;
import org.jobverdict.rules.forms.RuleForms;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.rulesets.Version;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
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
import tools.jackson.databind.node.ObjectNode;

/** Rules as structured data. An edit rewrites the DRL of a version, and answers a new draft. */
@RestController
@RequestMapping("/api/v1/rule-sets/{version}/rules")
@Tag(name = "Rules")
class FormRoutes {
  private static final String LIST_PARAMETERS = "kind " + Listing.PARAMETERS;
  private static final String MESSAGE = "message";
  private static final List<String> KINDS =
      Arrays.stream(RuleKind.values()).map(RuleKind::word).toList();

  private final RuleSets ruleSets;
  private final Drafts drafts;
  private final Workshop workshop;
  private final JsonMapper json;
  private final Listing<RuleView> listing;

  record RulePreview(String drl) {}

  FormRoutes(RuleSets ruleSets, Drafts drafts, Workshop workshop, JsonMapper json) {
    this.ruleSets = ruleSets;
    this.drafts = drafts;
    this.workshop = workshop;
    this.json = json;
    this.listing = RecordListings.of(json, RuleView.class);
  }

  @GetMapping
  @Operation(summary = "A version's rules as structured data, by name")
  @Parameters(LIST_PARAMETERS)
  @Answers(RuleView.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(@PathVariable String version, ServerHttpRequest request) {
    Query query = Query.of(request, LIST_PARAMETERS);
    List<String> kinds =
        query.all("kind").stream().map(kind -> Query.oneOf("kind", kind, KINDS)).toList();
    Function<RuleForms, List<RuleView>> select =
        forms ->
            forms.names().stream()
                .map(name -> view(forms, name))
                .filter(rule -> kinds.isEmpty() || kinds.contains(rule.kind()))
                .toList();
    return ruleSets
        .require(version)
        .flatMap(found -> withForms(found, select))
        .flatMap(rules -> listing.answer(request, query, rules));
  }

  @GetMapping("/{name}")
  @Operation(summary = "One rule, with its form and its DRL")
  Mono<RuleView> get(@PathVariable String version, @PathVariable String name) {
    return ruleSets
        .require(version)
        .flatMap(found -> withForms(found, forms -> view(forms, existing(forms, name))));
  }

  @PutMapping("/{name}")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Creates a rule from a form, or replaces its form, in a new draft")
  @Parameters(MESSAGE)
  Mono<ResponseEntity<DraftView>> put(
      @PathVariable String version,
      @PathVariable String name,
      @RequestBody @Schema(ref = "RuleEdit") JsonNode body,
      Caller caller,
      ServerHttpRequest request) {
    String message = takeMessage(request, body, "Set " + name);
    return draft(caller, version, message, forms -> forms.put(name, body));
  }

  @PatchMapping("/{name}")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Changes the given fields of a rule, in a new draft")
  @Parameters(MESSAGE)
  Mono<ResponseEntity<DraftView>> patch(
      @PathVariable String version,
      @PathVariable String name,
      @RequestBody @Schema(ref = "RuleEdit") JsonNode body,
      Caller caller,
      ServerHttpRequest request) {
    String message = takeMessage(request, body, "Change " + name);
    return draft(caller, version, message, forms -> forms.patch(existing(forms, name), body));
  }

  @PostMapping("/{name}/preview")
  @Operation(summary = "The DRL that a change or a new rule would give; stores nothing")
  Mono<RulePreview> preview(
      @PathVariable String version,
      @PathVariable String name,
      @RequestBody @Schema(ref = "RuleEdit") JsonNode body) {
    return ruleSets
        .require(version)
        .flatMap(found -> withForms(found, forms -> new RulePreview(forms.preview(name, body))));
  }

  @PutMapping("/{name}/overrides")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Gives a rule other settings in some clusters or partitions, in a new draft")
  @Parameters(MESSAGE)
  Mono<ResponseEntity<DraftView>> override(
      @PathVariable String version,
      @PathVariable String name,
      @RequestBody @Schema(ref = "RuleOverride") JsonNode body,
      Caller caller,
      ServerHttpRequest request) {
    String message = takeMessage(request, body, "Override " + name);
    return draft(caller, version, message, forms -> forms.override(existing(forms, name), body));
  }

  @DeleteMapping("/{name}")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Removes a rule and its tests, in a new draft")
  @Parameters(MESSAGE)
  Mono<ResponseEntity<DraftView>> delete(
      @PathVariable String version,
      @PathVariable String name,
      Caller caller,
      ServerHttpRequest request) {
    String message = takeMessage(request, json.nullNode(), "Delete " + name);
    return draft(caller, version, message, forms -> forms.delete(existing(forms, name)));
  }

  private Mono<ResponseEntity<DraftView>> draft(
      Caller caller, String version, String message, Function<RuleForms, RuleFiles> edit) {
    return ruleSets
        .require(version)
        .flatMap(
            base ->
                withForms(base, edit)
                    .flatMap(files -> drafts.create(caller, base, message, files)));
  }

  private <T> Mono<T> withForms(Version version, Function<RuleForms, T> work) {
    return ruleSets
        .compiled(version)
        .flatMap(rules -> workshop.run(() -> work.apply(RuleForms.of(version.files(), rules))))
        .onErrorMap(
            InvalidFormException.class,
            fault ->
                Refusal.unprocessable(String.valueOf(fault.getMessage()))
                    .with("field", fault.field()));
  }

  private RuleView view(RuleForms forms, String name) {
    return json.treeToValue(forms.get(name), RuleView.class);
  }

  private static String existing(RuleForms forms, String name) {
    if (!forms.names().contains(name)) {
      throw Refusal.notFound(
          "This version has no rule "
              + BadRecordException.quote(name)
              + "."
              + Spelling.suggestion(name, forms.names()));
    }
    return name;
  }

  /** Removes the message from the body, which then holds the form alone. */
  private static String takeMessage(ServerHttpRequest request, JsonNode body, String otherwise) {
    String inQuery = Query.of(request, MESSAGE).text(MESSAGE);
    JsonNode inBody = body instanceof ObjectNode fields ? fields.remove(MESSAGE) : null;
    if (inBody == null || inBody.isNull()) {
      return Objects.requireNonNullElse(inQuery, otherwise);
    }
    if (!inBody.isString()) {
      throw Refusal.unprocessable("message: give a text.").with("field", MESSAGE);
    }
    return inBody.asString();
  }
}
