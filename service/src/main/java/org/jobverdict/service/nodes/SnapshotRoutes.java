package org.jobverdict.service.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jobverdict.service.access.Role.INGEST;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.nodes.RawSnapshots.SnapshotEntry;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.BodyMemory;
import org.jobverdict.service.web.Gzip;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jobverdict.service.web.WholeBodies;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/snapshots")
@Tag(name = "Nodes")
class SnapshotRoutes {
  private static final String ADD = "at from timezone";
  private static final String LIST = Period.PARAMETERS + " " + Listing.PARAMETERS;
  private static final int MAX_LISTED = 100;

  private final Clusters clusters;
  private final WholeBodies bodies;
  private final NodeStore store;
  private final RawSnapshots raw;
  private final Clock clock;
  private final Listing<SnapshotEntry> listing;

  /** Line 0 is the snapshot as a whole. */
  record SnapshotProblem(long line, String message) {}

  /** {@code from} is the start of the time that a list of events covers. */
  record SnapshotResult(
      String id,
      Instant at,
      @Nullable Instant from,
      String source,
      boolean partial,
      int nodes,
      int allocated,
      int idle,
      int down,
      int other,
      int events,
      List<SnapshotProblem> problems,
      List<SnapshotProblem> warnings) {}

  SnapshotRoutes(
      Clusters clusters,
      NodeStore store,
      RawSnapshots raw,
      BodyMemory memory,
      Clock clock,
      JsonMapper json) {
    this.bodies =
        new WholeBodies(
            memory, "snapshot", NodeReader.MAX_BYTES, "send sinfo's output, or split it by nodes");
    this.clusters = clusters;
    this.store = store;
    this.raw = raw;
    this.clock = clock;
    this.listing = RecordListings.of(json, SnapshotEntry.class);
  }

  @PostMapping
  @Allow(INGEST)
  @Operation(
      summary = "Stores the output of sinfo, scontrol show node, slurmrestd or sacctmgr show event",
      requestBody =
          @RequestBody(
              content = @Content(mediaType = "text/plain", schema = @Schema(type = "string"))))
  @Parameters(ADD)
  Mono<SnapshotResult> add(@PathVariable String cluster, ServerHttpRequest request) {
    Clusters.checkName(cluster);
    Query query = Query.of(request, ADD);
    String named = query.text("timezone");
    Instant now = clock.instant();
    return (named == null
            ? clusters.find(cluster).map(Cluster::zone).defaultIfEmpty(Clusters.DEFAULT_ZONE)
            : Mono.just(Clusters.zone(named)))
        .flatMap(
            zone -> {
              Instant at = Period.time(query, "at", zone);
              Instant from = Period.time(query, "from", zone);
              return bodies.read(
                  request,
                  (body, memory) -> {
                    Delivery delivery = Delivery.read(body, zone, at, from, now, memory);
                    return clusters
                        .createdAndLocked(cluster, locked -> store.add(locked, delivery))
                        .map(id -> result(id, delivery, warnings(delivery, from, now)));
                  });
            });
  }

  private static List<SnapshotProblem> warnings(
      Delivery delivery, @Nullable Instant from, Instant now) {
    List<SnapshotProblem> warnings =
        new ArrayList<>(problems(delivery, ReadProblem.Severity.WARNING));
    if (delivery.listsEvents() && from == null) {
      warnings.add(
          new SnapshotProblem(
              0,
              "the list is taken to hold every event since "
                  + delivery.span().start()
                  + "; pass sacctmgr's start as from"));
    }
    if (delivery.at().isAfter(now.plusMillis(Members.SKEW))) {
      warnings.add(
          new SnapshotProblem(0, "its time lies in the future; check the clock and the time zone"));
    }
    return warnings;
  }

  private static List<SnapshotProblem> problems(Delivery delivery, ReadProblem.Severity severity) {
    return delivery.snapshot().problems().stream()
        .filter(problem -> problem.severity() == severity)
        .limit(MAX_LISTED)
        .map(problem -> new SnapshotProblem(problem.line(), problem.message()))
        .toList();
  }

  private static SnapshotResult result(long id, Delivery delivery, List<SnapshotProblem> warnings) {
    Snapshot snapshot = delivery.snapshot();
    GroupCounts counts = delivery.counts();
    return new SnapshotResult(
        Long.toString(id),
        delivery.at(),
        delivery.listsEvents() ? delivery.span().start() : null,
        snapshot.source(),
        snapshot.partial(),
        delivery.nodes().size(),
        counts.allocated(),
        counts.idle(),
        counts.down(),
        counts.other(),
        snapshot.events().size(),
        problems(delivery, ReadProblem.Severity.ERROR),
        warnings);
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The snapshots that have not expired, the latest first")
  @Parameters(LIST)
  @Answers(SnapshotEntry.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(@PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    return clusters
        .require(cluster)
        .map(known -> Asked.span(query, known))
        .flatMap(
            period ->
                listing.answer(
                    request,
                    query,
                    Position.source(
                        Position.END,
                        (below, limit) -> raw.page(cluster, period, below, limit),
                        entry -> Position.text(entry.at(), Long.parseLong(entry.id())))));
  }

  @GetMapping("/{id}")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "A snapshot's text, as it was sent")
  @ApiResponse(
      responseCode = "200",
      description = "The text",
      content = {@Content(mediaType = "text/plain", schema = @Schema(type = "string"))})
  Mono<ResponseEntity<Flux<DataBuffer>>> text(
      @PathVariable String cluster, @PathVariable String id) {
    return clusters
        .require(cluster)
        .then(raw.gzipped(cluster, NewestFirst.parse(id)))
        .map(
            packed ->
                ResponseEntity.ok()
                    .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                    .body(Gzip.stream(packed)))
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There is no snapshot "
                            + BadRecordException.quote(id)
                            + "; it may have expired.")));
  }
}
