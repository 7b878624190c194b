package org.jobverdict.service.availability;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jobverdict.facts.node.history.AvailabilityTally;
import org.jobverdict.facts.node.history.AvailabilityTally.Reason;
import org.jobverdict.facts.node.history.Causes;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.rules.verdict.Csv;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.incidents.Incidents;
import org.jobverdict.service.nodes.NodeHistory;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/availability")
@Tag(name = "Availability")
class AvailabilityRoutes {
  private static final String SCOPE = "partition node " + Period.PARAMETERS;
  private static final String SUMMARY = SCOPE + " format";
  private static final String LIST = SCOPE + " " + Listing.PARAMETERS;
  private static final int MAX_REASONS = 100;

  private final Clusters clusters;
  private final NodeHistory history;
  private final Incidents incidents;
  private final Clock clock;
  private final JsonMapper json;
  private final Listing<AvailabilityRow> rows;
  private final Listing<Reason> reasons;

  record AvailabilitySummary(
      @JsonUnwrapped AvailabilityRow total,
      List<AvailabilityRow> partitions,
      List<Reason> reasons) {}

  AvailabilityRoutes(
      Clusters clusters, NodeHistory history, Incidents incidents, Clock clock, JsonMapper json) {
    this.clusters = clusters;
    this.history = history;
    this.incidents = incidents;
    this.clock = clock;
    this.json = json;
    this.rows =
        new Listing<>(
            json::writeValueAsString, String.join(",", AvailabilityRow.COLUMNS), this::csv);
    this.reasons = RecordListings.of(json, Reason.class);
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Availability in a period: in total, by partition and by reason")
  @Parameters(SUMMARY)
  @ApiResponse(
      responseCode = "200",
      description = "The summary, or a line for the total and one for each partition",
      content = {
        @Content(
            mediaType = "application/json",
            schema = @Schema(implementation = AvailabilitySummary.class)),
        @Content(
            mediaType = "application/x-ndjson",
            schema = @Schema(implementation = AvailabilityRow.class)),
        @Content(mediaType = "text/csv", schema = @Schema(type = "string"))
      })
  Mono<ResponseEntity<Flux<byte[]>>> summary(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, SUMMARY);
    Listing.Form form = Listing.Form.of(request, query);
    return report(cluster, query)
        .flatMap(
            report ->
                Mono.zip(
                    Mono.just(report),
                    Mono.fromSupplier(report::total).subscribeOn(Schedulers.parallel()),
                    Mono.fromSupplier(report::partitions).subscribeOn(Schedulers.parallel())))
        .flatMap(
            sums -> {
              AvailabilityTally tally = sums.getT2();
              AvailabilityRow total = sums.getT1().row(tally);
              List<AvailabilityRow> partitions = sums.getT3();
              if (form != Listing.Form.JSON) {
                return rows.answer(
                    request,
                    query,
                    Stream.concat(Stream.of(total), partitions.stream()).distinct().toList());
              }
              byte[] body =
                  json.writeValueAsBytes(
                      new AvailabilitySummary(
                          total, partitions, tally.reasons().stream().limit(MAX_REASONS).toList()));
              return Mono.just(
                  ResponseEntity.ok()
                      .contentType(MediaType.APPLICATION_JSON)
                      .body(Flux.just(body)));
            });
  }

  @GetMapping("/months")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Availability in each calendar month of a period")
  @Parameters(LIST)
  @Answers(AvailabilityRow.class)
  Mono<ResponseEntity<Flux<byte[]>>> months(
      @PathVariable String cluster, ServerHttpRequest request) {
    return list(cluster, request, rows, Report::months);
  }

  @GetMapping("/nodes")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Each node's availability in a period, by name")
  @Parameters(LIST)
  @Answers(AvailabilityRow.class)
  Mono<ResponseEntity<Flux<byte[]>>> nodes(
      @PathVariable String cluster, ServerHttpRequest request) {
    return list(cluster, request, rows, Report::byNode);
  }

  @GetMapping("/reasons")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Unavailable time in a period by reason, the largest first")
  @Parameters(LIST)
  @Answers(Reason.class)
  Mono<ResponseEntity<Flux<byte[]>>> reasons(
      @PathVariable String cluster, ServerHttpRequest request) {
    return list(cluster, request, reasons, report -> report.total().reasons());
  }

  private <T> Mono<ResponseEntity<Flux<byte[]>>> list(
      String cluster,
      ServerHttpRequest request,
      Listing<T> listing,
      Function<Report, List<T>> items) {
    Query query = Query.of(request, LIST);
    return report(cluster, query)
        .flatMap(report -> listing.answer(request, query, items.apply(report)));
  }

  private Mono<Report> report(String name, Query query) {
    String partition = query.text("partition");
    String hostList = query.text("node");
    return clusters
        .require(name)
        .zipWhen(cluster -> history.members(name, hostList).map(all -> all.in(partition)))
        .flatMap(
            found -> {
              Cluster cluster = found.getT1();
              Span period = found.getT2().period(Period.of(query, cluster.zone()), clock.instant());
              return Mono.zip(
                      history.accounts(name, found.getT2(), period),
                      incidents.confirmed(name, period.start(), period.end()).collectList())
                  .publishOn(Schedulers.parallel())
                  .map(
                      data ->
                          new Report(
                              cluster,
                              partition,
                              hostList,
                              period,
                              data.getT1(),
                              new Causes(data.getT2())));
            });
  }

  private String csv(AvailabilityRow row) {
    Map<?, ?> fields = json.convertValue(row, Map.class);
    return Csv.line(AvailabilityRow.COLUMNS.stream().<@Nullable Object>map(fields::get).toList());
  }
}
