package org.jobverdict.service.incidents;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.nodes.Members;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Incidents")
class ImpactRoutes {
  private static final String BY_REASON = Period.PARAMETERS + " " + Listing.PARAMETERS;

  private final Clusters clusters;
  private final Incidents incidents;
  private final IncidentLists lists;
  private final Reasons reasons;
  private final Impacts impacts;
  private final Listing<IncidentImpact> byIncident;
  private final Listing<ReasonImpact> byReason;

  record IncidentImpact(
      long id,
      String status,
      String reason,
      String title,
      Instant from,
      @Nullable Instant to,
      long seconds,
      @JsonUnwrapped Impacts.Impact impact) {}

  /** {@code meanSecondsBetween} is from start to start, and null for a single incident. */
  record ReasonImpact(
      String reason,
      String group,
      String title,
      int incidents,
      Instant first,
      Instant last,
      @Nullable Long meanSecondsBetween,
      long seconds,
      long meanSeconds,
      long longestSeconds,
      @JsonUnwrapped Impacts.Impact impact) {}

  ImpactRoutes(
      Clusters clusters,
      Incidents incidents,
      IncidentLists lists,
      Reasons reasons,
      Impacts impacts,
      JsonMapper json) {
    this.clusters = clusters;
    this.incidents = incidents;
    this.lists = lists;
    this.reasons = reasons;
    this.impacts = impacts;
    this.byIncident = RecordListings.of(json, IncidentImpact.class);
    this.byReason = RecordListings.of(json, ReasonImpact.class);
  }

  @GetMapping("/incidents/{id}/impact")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "What an incident or a suggested one cost")
  Mono<IncidentImpact> one(@PathVariable String cluster, @PathVariable String id) {
    return incidents
        .require(cluster, id)
        .flatMap(incident -> impact(impacts.members(cluster), incident));
  }

  @GetMapping("/impact/incidents")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "What each confirmed incident cost, the latest start first")
  @Parameters(IncidentLists.PARAMETERS)
  @Answers(IncidentImpact.class)
  Mono<ResponseEntity<Flux<byte[]>>> each(@PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, IncidentLists.PARAMETERS);
    return lists
        .of(cluster, query, List.of(Incident.CONFIRMED))
        .flatMap(
            source ->
                byIncident.answer(request, query, withImpact(impacts.members(cluster), source)));
  }

  @GetMapping("/impact/reasons")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(
      summary =
          "Recurrence, duration and impact of the incidents that began in a period, by reason")
  @Parameters(BY_REASON)
  @Answers(ReasonImpact.class)
  Mono<ResponseEntity<Flux<byte[]>>> reasons(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, BY_REASON);
    Mono<Members> members = impacts.members(cluster);
    return clusters
        .require(cluster)
        .map(found -> Period.of(query, found.zone()))
        .flatMap(period -> incidents.begunIn(cluster, period).collectMultimap(Incident::reason))
        .flatMapMany(
            begun ->
                reasons
                    .all()
                    .flatMapIterable(all -> all)
                    .filter(reason -> begun.containsKey(reason.id()))
                    .concatMap(
                        reason ->
                            impact(
                                cluster,
                                members,
                                reason,
                                List.copyOf(Objects.requireNonNull(begun.get(reason.id()))))))
        .collectSortedList(Comparator.comparingInt(ReasonImpact::incidents).reversed())
        .flatMap(rows -> byReason.answer(request, query, rows));
  }

  private Listing.Source<IncidentImpact> withImpact(
      Mono<Members> members, Listing.Source<Incident> source) {
    return new Listing.Source<>() {
      @Override
      public Flux<IncidentImpact> after(@Nullable String position, int limit) {
        // The page is read whole first, so that a request never holds two connections.
        return source
            .after(position, limit)
            .collectList()
            .flatMapIterable(page -> page)
            .concatMap(incident -> impact(members, incident));
      }

      @Override
      public String positionOf(IncidentImpact item) {
        return IncidentLists.position(item.from(), item.id());
      }
    };
  }

  private Mono<IncidentImpact> impact(Mono<Members> members, Incident incident) {
    return impacts
        .of(incident.cluster(), members, List.of(incident))
        .map(
            impact ->
                new IncidentImpact(
                    incident.id(),
                    incident.status(),
                    incident.reason(),
                    incident.title(),
                    incident.from(),
                    incident.to(),
                    impacts.seconds(incident),
                    impact));
  }

  private Mono<ReasonImpact> impact(
      String cluster, Mono<Members> members, Reasons.Reason reason, List<Incident> oldestFirst) {
    int count = oldestFirst.size();
    Instant first = oldestFirst.get(0).from();
    Instant last = oldestFirst.get(count - 1).from();
    LongSummaryStatistics seconds =
        oldestFirst.stream().mapToLong(impacts::seconds).summaryStatistics();
    return impacts
        .of(cluster, members, oldestFirst)
        .map(
            impact ->
                new ReasonImpact(
                    reason.id(),
                    reason.group(),
                    reason.title(),
                    count,
                    first,
                    last,
                    count == 1 ? null : Duration.between(first, last).toSeconds() / (count - 1),
                    seconds.getSum(),
                    Math.round(seconds.getAverage()),
                    seconds.getMax(),
                    impact));
  }
}
