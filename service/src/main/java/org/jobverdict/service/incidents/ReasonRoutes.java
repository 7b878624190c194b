package org.jobverdict.service.incidents;

import static org.jobverdict.facts.job.Incident.GROUPS;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Fields;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/incident-reasons")
@Tag(name = "Incidents")
class ReasonRoutes {
  private static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,63}");

  private final Reasons reasons;
  private final AuditLog audit;
  private final JsonMapper json;
  private final Listing<Reasons.Reason> listing;

  ReasonRoutes(Reasons reasons, AuditLog audit, JsonMapper json) {
    this.reasons = reasons;
    this.audit = audit;
    this.json = json;
    this.listing = RecordListings.of(json, Reasons.Reason.class);
  }

  @GetMapping
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "The reasons that an incident can have")
  @Parameters(Listing.PARAMETERS)
  @Answers(Reasons.Reason.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    Query query = Query.of(request, Listing.PARAMETERS);
    return reasons.all().flatMap(all -> listing.answer(request, query, all));
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Adds a reason, with its id, group and title")
  Mono<Reasons.Reason> add(@RequestBody @Schema(ref = "NewReason") JsonNode body, Caller caller) {
    Fields fields = new Fields(body);
    fields.allow(List.of("id", "group", "title"), json.createObjectNode());
    String id = fields.required("id");
    if (!ID.matcher(id).matches()) {
      throw Fields.bad("id", id, "is not up to 64 lower-case letters, digits and dashes.");
    }
    return audited(
        caller, "add", reasons.add(id, fields.oneOf("group", GROUPS), fields.required("title")));
  }

  @PatchMapping("/{id}")
  @Operation(summary = "Changes a reason's title, or the group of one that is not in use")
  Mono<Reasons.Reason> change(
      @PathVariable String id,
      @RequestBody @Schema(ref = "ReasonBody") JsonNode body,
      Caller caller) {
    Fields fields = new Fields(body);
    return audited(
        caller,
        "edit",
        reasons
            .lock(id)
            .flatMap(
                reason -> {
                  fields.allow(List.of("group", "title"), json.valueToTree(reason));
                  return reasons.change(
                      reason,
                      body.has("group") ? fields.oneOf("group", GROUPS) : reason.group(),
                      body.has("title") ? fields.required("title") : reason.title());
                }));
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Deletes a reason that was added and is not in use")
  Mono<Void> delete(@PathVariable String id, Caller caller) {
    return audited(caller, "delete", reasons.lock(id).delayUntil(reasons::delete)).then();
  }

  private Mono<Reasons.Reason> audited(Caller caller, String action, Mono<Reasons.Reason> work) {
    return audit.recording(
        caller.name(),
        work,
        reason ->
            new AuditLog.Change(
                "incident-reasons." + action,
                reason.id(),
                reason.title() + " (" + reason.group() + ")"));
  }
}
