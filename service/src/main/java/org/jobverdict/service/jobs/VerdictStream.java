package org.jobverdict.service.jobs;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Credentials;
import org.jobverdict.service.access.Visible;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.database.FreshPlans;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.MediaType;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * New verdicts as server-sent events. Each stream follows the verdict numbers in the table at its
 * reader's pace, so nothing is buffered for a slow one, and one that reconnects misses nothing.
 */
@RestController
@Tag(name = "Jobs")
class VerdictStream {
  private static final int PAGE = 200;
  private static final Duration PAUSE = Duration.ofMillis(500);

  /** Keeps proxies from closing a quiet stream. */
  private static final Duration HEARTBEAT = Duration.ofSeconds(15);

  private static final ServerSentEvent<String> COMMENT =
      ServerSentEvent.<String>builder().comment("").build();

  private final DatabaseClient database;
  private final FreshPlans plans;
  private final Credentials credentials;
  private final ServedVerdicts verdicts;
  private final Sinks.One<Boolean> closing = Sinks.one();

  private record Numbered(StoredRun run, String verdict) {}

  VerdictStream(
      FreshPlans plans, DatabaseClient database, Credentials credentials, ServedVerdicts verdicts) {
    this.plans = plans;
    this.verdicts = verdicts;
    this.database = database;
    this.credentials = credentials;
  }

  @GetMapping(
      path = "/api/v1/clusters/{cluster}/verdicts",
      produces = MediaType.TEXT_EVENT_STREAM_VALUE)
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "New and changed verdicts, as they are committed")
  @Parameters(JobFilter.PARAMETERS)
  @ApiResponse(
      responseCode = "200",
      description = "Events whose data is a verdict",
      content = {@Content(mediaType = "text/event-stream", schema = @Schema(ref = "Verdict"))})
  Flux<ServerSentEvent<String>> stream(
      @PathVariable String cluster,
      @RequestHeader(name = "Last-Event-ID", required = false) @Nullable String lastSeen,
      Caller caller,
      ServerHttpRequest request) {
    Clusters.checkName(cluster);
    JobFilter filter =
        JobFilter.of(cluster, Visible.always(caller)).and(Query.of(request, JobFilter.PARAMETERS));
    if (lastSeen != null && !lastSeen.matches("\\d{1,18}")) {
      throw Query.bad("Last-Event-ID", lastSeen, "is not the id of an event");
    }
    Flux<ServerSentEvent<String>> heartbeats =
        Flux.interval(HEARTBEAT).onBackpressureDrop().map(tick -> COMMENT);
    return (lastSeen == null ? latest(cluster) : Mono.just(Long.parseLong(lastSeen)))
        .flatMapMany(
            start ->
                Flux.merge(1, follow(cluster, filter, new AtomicLong(start)), heartbeats)
                    .startWith(Mono.just(opening(start))))
        .takeUntilOther(credentials.revoked(caller))
        .takeUntilOther(closing.asMono());
  }

  /** Open streams would hold up a graceful shutdown. */
  @EventListener(ContextClosedEvent.class)
  void close() {
    closing.emitValue(true, Sinks.EmitFailureHandler.FAIL_FAST);
  }

  /** Gives a client that loses the stream before its first verdict a place to resume from. */
  private static ServerSentEvent<String> opening(long start) {
    return ServerSentEvent.<String>builder().id(Long.toString(start)).build();
  }

  private Flux<ServerSentEvent<String>> follow(String cluster, JobFilter filter, AtomicLong seen) {
    return latest(cluster)
        .flatMap(
            latest ->
                latest > seen.get()
                    ? page(cluster, filter, seen, latest)
                    : Mono.just(List.<Numbered>of()))
        .onErrorReturn(Outages::isOutage, List.of())
        .delayUntil(page -> page.isEmpty() ? Mono.delay(PAUSE) : Mono.empty())
        .repeat()
        .concatMapIterable(page -> page, 1)
        .map(
            each ->
                ServerSentEvent.builder(each.verdict())
                    .id(Long.toString(each.run().verdictNumber()))
                    .build());
  }

  private Mono<List<Numbered>> page(
      String cluster, JobFilter filter, AtomicLong seen, long latest) {
    return filter
        .and("verdict_number > ? and verdict_number <= ?", seen.get(), latest)
        .select(database, StoredRun.COLUMNS, "verdict_number", PAGE)
        .map(StoredRun::of)
        .all()
        .collectList()
        .as(plans::run)
        .flatMap(runs -> verdicts.of(cluster, runs, run -> run, Numbered::new))
        .doOnNext(
            page ->
                seen.set(
                    page.size() < PAGE && !PageBytes.mayBeCut(page, Numbered::run)
                        ? latest
                        : page.get(page.size() - 1).run().verdictNumber()));
  }

  /** A cluster may be followed before it has any data. */
  private Mono<Long> latest(String cluster) {
    return database
        .sql("select last_verdict from cluster where name = :cluster")
        .bind("cluster", cluster)
        .map(row -> Cells.of(row, 0, Long.class))
        .one()
        .defaultIfEmpty(0L);
  }
}
