package org.jobverdict.service.audit;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.ZoneOffset;
import org.jobverdict.service.audit.AuditLog.AuditEntry;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@Tag(name = "Audit")
class AuditRoutes {
  private static final String PARAMETERS = "action " + Period.PARAMETERS + " " + Listing.PARAMETERS;

  private final AuditLog log;
  private final Listing<AuditEntry> listing;

  AuditRoutes(AuditLog log, JsonMapper json) {
    this.log = log;
    this.listing = RecordListings.of(json, AuditEntry.class);
  }

  @GetMapping("/api/v1/audit")
  @Operation(summary = "Who changed what, newest first")
  @Parameters(PARAMETERS)
  @Answers(AuditEntry.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    String action = query.textOrEmpty("action");
    Period period = Period.of(query, ZoneOffset.UTC);
    return listing.answer(
        request,
        query,
        new NewestFirst<>(AuditEntry::id, (id, limit) -> log.below(id, action, period, limit)));
  }
}
