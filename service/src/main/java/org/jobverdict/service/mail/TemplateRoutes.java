package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/mail-templates")
@Tag(name = "Mail")
class TemplateRoutes {
  private final Templates templates;
  private final AuditLog audit;
  private final Listing<TemplateView> listing;

  record TemplateView(
      String name,
      String description,
      String subject,
      String text,
      String html,
      Set<String> names,
      Map<String, Object> example,
      @Nullable Instant edited,
      @Nullable String editedBy) {}

  record PreviewRequest(
      @Nullable String subject,
      @Nullable String text,
      @Nullable String html,
      @Nullable Map<String, Object> values) {}

  TemplateRoutes(Templates templates, AuditLog audit, JsonMapper json) {
    this.templates = templates;
    this.audit = audit;
    listing = RecordListings.of(json, TemplateView.class);
  }

  @GetMapping
  @Operation(summary = "The templates of mails, as they are in force")
  @Parameters(Listing.PARAMETERS)
  @Answers(TemplateView.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    Query query = Query.of(request, Listing.PARAMETERS);
    return Mono.fromSupplier(templates::defaults)
        .subscribeOn(Schedulers.boundedElastic())
        .flatMapIterable(all -> all)
        .concatMap(shipped -> get(shipped.name()))
        .collectList()
        .flatMap(all -> listing.answer(request, query, all));
  }

  @GetMapping("/{name}")
  @Operation(summary = "One template, with the names of its values and an example")
  Mono<TemplateView> get(@PathVariable String name) {
    return templates.require(name).map(TemplateRoutes::view);
  }

  @PutMapping("/{name}")
  @Operation(summary = "Replaces the given parts of a template")
  Mono<TemplateView> put(
      @PathVariable String name, @RequestBody TemplateEdit draft, Caller caller) {
    return templates
        .require(name)
        .flatMap(
            current -> {
              Template edit = draft.applyTo(current);
              TemplateEdit.preview(edit, Map.of());
              return audit.recording(
                  caller.name(),
                  templates.save(edit, caller.name()).thenReturn(changes(current.template(), edit)),
                  detail -> new AuditLog.Change("mail-templates.edit", name, detail));
            })
        .then(get(name));
  }

  @DeleteMapping("/{name}")
  @Operation(summary = "Drops the edit of a template, and answers the default")
  Mono<TemplateView> reset(@PathVariable String name, Caller caller) {
    Mono<Boolean> reset =
        audit.recording(
            caller.name(),
            templates.reset(name).filter(wasEdited -> wasEdited),
            done -> new AuditLog.Change("mail-templates.reset", name, "Back to the default"));
    return templates.require(name).then(reset).then(get(name));
  }

  @PostMapping("/{name}/preview")
  @Operation(summary = "Fills a template, or a draft of it, with its example; changes nothing")
  Mono<Rendered> preview(
      @PathVariable String name, @RequestBody(required = false) @Nullable PreviewRequest body) {
    PreviewRequest asked = requireNonNullElse(body, new PreviewRequest(null, null, null, null));
    TemplateEdit draft = new TemplateEdit(asked.subject(), asked.text(), asked.html());
    Map<String, Object> values = requireNonNullElse(asked.values(), Map.of());
    return templates
        .require(name)
        .map(current -> TemplateEdit.preview(draft.applyTo(current), values));
  }

  private static String changes(Template before, Template after) {
    StringJoiner parts = new StringJoiner(", ", "Changed ", "").setEmptyValue("Changed nothing");
    if (!before.subject().equals(after.subject())) {
      parts.add("subject");
    }
    if (!before.text().equals(after.text())) {
      parts.add("text");
    }
    if (!before.html().equals(after.html())) {
      parts.add("html");
    }
    return parts.toString();
  }

  private static TemplateView view(Templates.Current current) {
    Template now = current.template();
    return new TemplateView(
        now.name(),
        now.description(),
        now.subject(),
        now.text(),
        now.html(),
        TemplateEdit.names(current.shipped()),
        now.example(),
        current.edited(),
        current.editedBy());
  }
}
