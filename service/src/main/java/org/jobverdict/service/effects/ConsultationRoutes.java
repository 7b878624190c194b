package org.jobverdict.service.effects;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jobverdict.facts.text.PeriodBounds;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.effects.Consultations.Consultation;
import org.jobverdict.service.effects.Consultations.Said;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Fields;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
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
@RequestMapping("/api/v1/clusters/{cluster}/consultations")
@Tag(name = "Effects")
class ConsultationRoutes {
  private static final int MAX_NOTE = 4000;
  private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");
  private static final List<String> KEYS = List.of("user", "time", "note");
  private static final String LIST = "user " + Period.PARAMETERS + " " + Listing.PARAMETERS;

  private final Consultations consultations;
  private final Clusters clusters;
  private final AuditLog audit;
  private final JsonMapper json;
  private final Clock clock;

  ConsultationRoutes(
      Consultations consultations,
      Clusters clusters,
      AuditLog audit,
      JsonMapper json,
      Clock clock) {
    this.consultations = consultations;
    this.clusters = clusters;
    this.audit = audit;
    this.json = json;
    this.clock = clock;
  }

  @PostMapping
  @Allow(Role.SUPPORT)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Records that the staff advised a user")
  Mono<Consultation> add(
      @PathVariable String cluster,
      @RequestBody @Schema(implementation = Said.class) JsonNode body,
      Caller caller) {
    return audited(
        "create",
        caller,
        clusters
            .require(cluster)
            .map(found -> said(body, json.createObjectNode(), found.zone()))
            .flatMap(said -> consultations.add(cluster, said, caller.name())));
  }

  @GetMapping
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "Consultations, the latest recorded first")
  @Parameters(LIST)
  @Answers(Consultation.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(@PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    String user = query.textOrEmpty("user");
    return clusters
        .require(cluster)
        .map(found -> Period.of(query, found.zone()))
        .map(
            period ->
                new NewestFirst<>(
                    Consultation::id,
                    (id, limit) -> consultations.below(cluster, user, period, id, limit)))
        .flatMap(
            source -> RecordListings.of(json, Consultation.class).answer(request, query, source));
  }

  @GetMapping("/{id}")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "One consultation")
  Mono<Consultation> get(@PathVariable String cluster, @PathVariable String id) {
    return consultations.require(cluster, id);
  }

  @PutMapping("/{id}")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Replaces a consultation's user, time and note")
  Mono<Consultation> replace(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody @Schema(implementation = Said.class) JsonNode body,
      Caller caller) {
    return audited(
        "edit",
        caller,
        clusters
            .require(cluster)
            .zipWhen(
                found -> consultations.require(cluster, id),
                (found, stored) -> said(body, json.valueToTree(stored), found.zone()))
            .flatMap(said -> consultations.replace(cluster, id, said)));
  }

  @DeleteMapping("/{id}")
  @Allow(Role.SUPPORT)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Deletes a consultation")
  Mono<Void> delete(@PathVariable String cluster, @PathVariable String id, Caller caller) {
    return audited("delete", caller, consultations.delete(cluster, id)).then();
  }

  private Said said(JsonNode body, JsonNode stored, ZoneId zone) {
    Fields fields = new Fields(body);
    fields.allow(KEYS, stored);
    String user = fields.required("user");
    String text = fields.required("time");
    Instant time;
    try {
      time = PeriodBounds.parse(text, zone, false);
    } catch (DateTimeException e) {
      throw Fields.bad("time", text, PeriodBounds.COMPLAINT + ".");
    }
    if (time.isBefore(EARLIEST)) {
      throw Fields.bad("time", text, "lies before 1990.");
    }
    if (time.isAfter(clock.instant())) {
      throw Fields.bad(
          "time", text, "lies in the future; record a consultation once it has taken place.");
    }
    return new Said(user, time, fields.optional("note", MAX_NOTE));
  }

  private Mono<Consultation> audited(String action, Caller caller, Mono<Consultation> work) {
    return audit.recording(
        caller.name(),
        work,
        done ->
            new AuditLog.Change(
                "consultations." + action,
                done.id(),
                "With %s on %s at %s".formatted(done.user(), done.cluster(), done.time())));
  }
}
