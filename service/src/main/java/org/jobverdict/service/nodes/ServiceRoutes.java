package org.jobverdict.service.nodes;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.service.access.Role.INGEST;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.node.ServiceState;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Names;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Services")
class ServiceRoutes {
  private static final String PRESENT = "at " + Listing.PARAMETERS;
  private static final String PERIOD = "service " + Period.PARAMETERS + " " + Listing.PARAMETERS;

  /** A monitoring plugin's exit status, and the states of a host in Nagios. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "0",
          "ok",
          "1",
          "warning",
          "2",
          "critical",
          "3",
          "unknown",
          "up",
          "ok",
          "down",
          "critical",
          "unreachable",
          "unknown");

  private final Clusters clusters;
  private final NodeStore store;
  private final NodeHistory history;
  private final Rosters rosters;
  private final Tracks tracks;
  private final Clock clock;
  private final Listing<ServiceInterval> listing;

  record ServiceReport(
      @Schema(requiredMode = REQUIRED) @Nullable String name,
      @Schema(requiredMode = REQUIRED) @Nullable String state,
      @Nullable Double load) {}

  record ServiceReports(
      @Schema(requiredMode = REQUIRED) @Nullable List<@Nullable ServiceReport> services) {}

  record ServiceResult(Instant at, int services) {}

  /** All but the name is null for a service that was not observed. */
  record ServiceInterval(
      String name,
      @Nullable String state,
      @Nullable Double load,
      @Nullable Instant from,
      @Nullable Instant to) {
    static ServiceInterval of(ServiceState state, Span window) {
      Span span = Span.of(state.from(), state.to()).and(window);
      return new ServiceInterval(
          state.name(), state.state(), state.load(), span.start(), span.end());
    }
  }

  ServiceRoutes(
      Clusters clusters,
      NodeStore store,
      NodeHistory history,
      Rosters rosters,
      Tracks tracks,
      Clock clock,
      JsonMapper json) {
    this.clusters = clusters;
    this.store = store;
    this.history = history;
    this.rosters = rosters;
    this.tracks = tracks;
    this.clock = clock;
    this.listing = RecordListings.of(json, ServiceInterval.class);
  }

  @PostMapping("/services")
  @Allow(INGEST)
  @Operation(summary = "Stores the state and load of named services, from a site's monitoring")
  @Parameters("at")
  Mono<ServiceResult> add(
      @PathVariable String cluster, @RequestBody ServiceReports body, ServerHttpRequest request) {
    Query query = Query.of(request, "at");
    Map<String, String> values = values(body);
    return clusters.createdAndLocked(
        cluster,
        locked -> {
          Instant at =
              Delivery.checked(
                  Instant.ofEpochMilli(Asked.time(query, locked, clock)), clock.instant());
          return store
              .addServices(locked, at, values)
              .thenReturn(new ServiceResult(at, values.size()));
        });
  }

  private static Map<String, String> values(ServiceReports body) {
    if (body.services() == null || body.services().isEmpty()) {
      throw Refusal.unprocessable(
          "services is missing; give a list of objects with name, state and, if known, load.");
    }
    Map<String, String> values = new TreeMap<>();
    for (ServiceReport report : body.services()) {
      String field = "services[" + values.size() + "].";
      String name = report == null || report.name() == null ? "" : report.name().strip();
      if (report == null
          || name.isEmpty()
          || name.length() > Names.MAX_LENGTH
          || name.chars().anyMatch(Character::isISOControl)) {
        throw Refusal.unprocessable(
            field + "name needs 1 to " + Names.MAX_LENGTH + " printable characters.");
      }
      String word = requireNonNullElse(report.state(), "").strip().toLowerCase(Locale.ROOT);
      String state = SYNONYMS.getOrDefault(word, word);
      if (!ServiceState.STATES.contains(state)) {
        throw Refusal.unprocessable(
            field
                + "state: "
                + BadRecordException.quote(word)
                + " is not ok, warning, critical or unknown.");
      }
      if (report.load() != null && !Double.isFinite(report.load())) {
        throw Refusal.unprocessable(field + "load is not a finite number.");
      }
      if (values.put(name, Track.text(state, report.load())) != null) {
        throw Refusal.unprocessable(
            field + "name: " + BadRecordException.quote(name) + " comes twice.");
      }
    }
    return values;
  }

  @GetMapping("/services")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Each service's state and load, now or at a past time, by name")
  @Parameters(PRESENT)
  @Answers(ServiceInterval.class)
  Mono<ResponseEntity<Flux<byte[]>>> present(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, PRESENT);
    return clusters
        .require(cluster)
        .map(known -> Asked.time(query, known, clock))
        .flatMap(
            time -> rosters.of(cluster, Kind.SERVICE).flatMap(roster -> at(cluster, roster, time)))
        .flatMap(rows -> listing.answer(request, query, rows));
  }

  private Mono<List<ServiceInterval>> at(String cluster, Roster roster, long time) {
    return history
        .services(cluster, roster, roster.all(), new Span(time, time + 1))
        .collectMap(ServiceState::name, state -> ServiceInterval.of(state, Span.ALWAYS))
        .map(
            known ->
                roster.names().stream()
                    .sorted()
                    .map(
                        name ->
                            known.getOrDefault(
                                name, new ServiceInterval(name, null, null, null, null)))
                    .toList());
  }

  /** The name is a parameter because monitoring names services after paths, with slashes. */
  @GetMapping("/service-intervals")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "A service's states and loads over time, oldest first")
  @Parameters(PERIOD)
  @Answers(ServiceInterval.class)
  Mono<ResponseEntity<Flux<byte[]>>> intervals(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, PERIOD);
    String name = query.text("service");
    if (name == null) {
      throw Refusal.badRequest("service is missing; give the name of one.");
    }
    return clusters
        .require(cluster)
        .map(known -> Asked.span(query, known))
        .flatMap(
            period ->
                rosters
                    .of(cluster, Kind.SERVICE)
                    .map(
                        roster ->
                            oldestFirst(cluster, roster, roster.require("service", name), period)))
        .flatMap(source -> listing.answer(request, query, source));
  }

  private Listing.Source<ServiceInterval> oldestFirst(
      String cluster, Roster roster, int service, Span period) {
    return Position.source(
        new Position(period.from(), 0),
        (from, limit) ->
            tracks
                .holding(
                    cluster,
                    Track.SERVICE,
                    service,
                    period.and(new Span(from.time(), period.to())),
                    limit)
                .flatMapMany(
                    part ->
                        history
                            .services(cluster, roster, List.of(service), part)
                            .map(state -> ServiceInterval.of(state, part))),
        interval -> Position.text(requireNonNull(interval.to()), 0));
  }
}
