package org.jobverdict.service.hooks;

import static org.jobverdict.service.access.Role.INGEST;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.sources.SourceStatuses;
import org.jobverdict.service.web.Bodies;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@Tag(name = "Sources")
class JobEventRoute {
  private static final String SOURCE = "hooks";
  private static final Duration IDLE = Duration.ofSeconds(10);

  private final JobEvents events;
  private final SourceStatuses statuses;

  JobEventRoute(JobEvents events, SourceStatuses statuses) {
    this.events = events;
    this.statuses = statuses;
  }

  @PostMapping("/api/v1/clusters/{cluster}/job-events")
  @Allow(INGEST)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Takes the message of a prolog or epilog")
  @RequestBody(content = @Content(mediaType = "text/plain", schema = @Schema(type = "string")))
  Mono<Void> post(@PathVariable String cluster, ServerHttpRequest request) {
    Query.of(request);
    Clusters.checkName(cluster);
    return DataBufferUtils.join(Bodies.of(request, IDLE), JobEvent.MAX_BYTES)
        .map(Bodies::take)
        .defaultIfEmpty(new byte[0])
        .onErrorMap(
            DataBufferLimitException.class,
            e -> Refusal.tooLarge("The message is longer than the limit of 256 KiB."))
        .flatMap(message -> events.take(cluster, message))
        .then(statuses.succeeded(cluster, SOURCE, null))
        .onErrorResume(
            BadRecordException.class,
            fault -> {
              String detail = "A hook's message was refused: " + fault.getMessage() + ".";
              return statuses
                  .failed(cluster, SOURCE, detail)
                  .then(Mono.error(Refusal.unprocessable(detail)));
            });
  }
}
