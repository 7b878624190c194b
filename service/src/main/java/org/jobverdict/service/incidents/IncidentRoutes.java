package org.jobverdict.service.incidents;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.incidents.IncidentWarnings.SavedIncident;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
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
@RequestMapping("/api/v1/clusters/{cluster}/incidents")
@Tag(name = "Incidents")
class IncidentRoutes {
  private final Incidents incidents;
  private final IncidentLists lists;
  private final IncidentEdits edits;
  private final IncidentWarnings warnings;
  private final History history;
  private final Clock clock;
  private final JsonNode noBody;
  private final Listing<Incident> listing;
  private final Listing<History.Event> events;

  IncidentRoutes(
      Incidents incidents,
      IncidentLists lists,
      IncidentEdits edits,
      IncidentWarnings warnings,
      History history,
      Clock clock,
      JsonMapper json) {
    this.incidents = incidents;
    this.lists = lists;
    this.edits = edits;
    this.warnings = warnings;
    this.history = history;
    this.clock = clock;
    this.noBody = json.createObjectNode();
    this.listing = RecordListings.of(json, Incident.class);
    this.events = RecordListings.of(json, History.Event.class);
  }

  @PostMapping
  @Allow(Role.SUPPORT)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Records an incident; the verdicts that it touches follow within seconds")
  Mono<SavedIncident> create(
      @PathVariable String cluster,
      @RequestBody @Schema(ref = "WholeIncident") JsonNode body,
      Caller caller) {
    return edits
        .create(cluster, caller.name(), zone -> IncidentBody.whole(body, null, zone))
        .flatMap(warnings::about);
  }

  @GetMapping
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "Incidents and suggestions, the latest start first")
  @Parameters(IncidentLists.PARAMETERS)
  @Answers(Incident.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(@PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, IncidentLists.PARAMETERS);
    return lists
        .of(cluster, query, IncidentLists.STATUSES)
        .flatMap(source -> listing.answer(request, query, source));
  }

  @GetMapping("/{id}")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "One incident or suggestion")
  Mono<Incident> get(@PathVariable String cluster, @PathVariable String id) {
    return incidents.require(cluster, id);
  }

  @GetMapping("/{id}/history")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "Who changed what of an incident, newest first; also once it is deleted")
  @Parameters(Listing.PARAMETERS)
  @Answers(History.Event.class)
  Mono<ResponseEntity<Flux<byte[]>>> history(
      @PathVariable String cluster, @PathVariable String id, ServerHttpRequest request) {
    Query query = Query.of(request, Listing.PARAMETERS);
    return incidents
        .requireEver(cluster, id)
        .flatMap(incident -> events.answer(request, query, history.of(incident.id())));
  }

  @PutMapping("/{id}")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Replaces all that is said of an incident")
  Mono<SavedIncident> replace(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody @Schema(ref = "WholeIncident") JsonNode body,
      Caller caller) {
    return edits
        .change(
            cluster,
            id,
            caller.name(),
            Step.EDIT,
            (stored, zone) -> IncidentBody.whole(body, stored, zone))
        .flatMap(warnings::about);
  }

  @PatchMapping("/{id}")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Sets the fields that are given, and clears those given as null")
  Mono<SavedIncident> edit(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody @Schema(implementation = IncidentBody.Shape.class) JsonNode body,
      Caller caller) {
    return withEdits(cluster, id, Step.EDIT, body, caller).flatMap(warnings::about);
  }

  @PostMapping("/{id}/close")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Ends an incident now, or at the body's \"to\"")
  Mono<SavedIncident> close(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody(required = false) @Schema(ref = "IncidentEnd") @Nullable JsonNode body,
      Caller caller) {
    Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
    return edits
        .change(
            cluster,
            id,
            caller.name(),
            Step.CLOSE,
            (stored, zone) -> {
              if (stored.to() != null && !stored.to().isAfter(now)) {
                throw Refusal.conflict(
                    "Incident %s ended at %s; PATCH changes its end.".formatted(id, stored.to()));
              }
              return IncidentBody.closed(body == null ? noBody : body, stored, zone, now);
            })
        .flatMap(warnings::about);
  }

  @PostMapping("/{id}/confirm")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Makes a suggestion an incident, with the edits in the body, if any")
  Mono<SavedIncident> confirm(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody(required = false) @Schema(implementation = IncidentBody.Shape.class)
          @Nullable JsonNode body,
      Caller caller) {
    return incidents
        .edited(cluster, id, "to")
        .flatMap(
            endEdited ->
                edits.change(
                    cluster,
                    id,
                    caller.name(),
                    Step.CONFIRM,
                    (stored, zone) -> {
                      JsonNode given = body == null ? noBody : body;
                      Particulars said = IncidentBody.edits(given, stored, zone);
                      boolean open =
                          !endEdited && !given.has("to") && stored.goesOnAt(clock.instant());
                      return open ? said.until(null) : said;
                    }))
        .flatMap(warnings::about);
  }

  @PostMapping("/{id}/dismiss")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Dismisses a suggestion, with the edits in the body, if any")
  Mono<Incident> dismiss(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody(required = false) @Schema(implementation = IncidentBody.Shape.class)
          @Nullable JsonNode body,
      Caller caller) {
    return withEdits(cluster, id, Step.DISMISS, body, caller);
  }

  @DeleteMapping("/{id}")
  @Allow(Role.SUPPORT)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Deletes an incident; its history stays")
  Mono<Void> delete(@PathVariable String cluster, @PathVariable String id, Caller caller) {
    return withEdits(cluster, id, Step.DELETE, null, caller).then();
  }

  private Mono<Incident> withEdits(
      String cluster, String id, Step step, @Nullable JsonNode body, Caller caller) {
    return edits.change(
        cluster,
        id,
        caller.name(),
        step,
        (stored, zone) ->
            body == null ? stored.particulars() : IncidentBody.edits(body, stored, zone));
  }
}
