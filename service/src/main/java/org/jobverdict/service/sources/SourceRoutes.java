package org.jobverdict.service.sources;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.audit.AuditLog;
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
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@Tag(name = "Sources")
class SourceRoutes {
  private static final String PARAMETERS = "cluster " + Listing.PARAMETERS;

  private final SourceStatuses statuses;
  private final AuditLog audit;
  private final Listing<SourceStatus> listing;

  SourceRoutes(SourceStatuses statuses, AuditLog audit, JsonMapper json) {
    this.statuses = statuses;
    this.audit = audit;
    this.listing = RecordListings.of(json, SourceStatus.class);
  }

  @GetMapping("/api/v1/sources")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Each source's last success, lag and error")
  @Parameters(PARAMETERS)
  @Answers(SourceStatus.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    String cluster = query.text("cluster");
    return statuses
        .all()
        .flatMapIterable(all -> all)
        .filter(status -> cluster == null || status.cluster().equals(cluster))
        .collectList()
        .flatMap(chosen -> listing.answer(request, query, chosen));
  }

  @DeleteMapping("/api/v1/clusters/{cluster}/sources/{source}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Forgets the status of a source that was retired")
  Mono<Void> forget(@PathVariable String cluster, @PathVariable String source, Caller caller) {
    Mono<Boolean> change =
        statuses
            .forget(cluster, source)
            .filter(found -> found)
            .switchIfEmpty(Mono.error(() -> Refusal.notFound("There is no such source.")));
    return audit
        .recording(
            caller.name(), change, found -> new AuditLog.Change("sources.forget", cluster, source))
        .then();
  }
}
