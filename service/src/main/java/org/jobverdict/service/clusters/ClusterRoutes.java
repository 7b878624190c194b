package org.jobverdict.service.clusters;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters")
@Tag(name = "Clusters")
class ClusterRoutes {
  private final Clusters clusters;
  private final ClusterZones zones;
  private final Listing<ClusterSettings> listing;

  /** The name may be left out of a request, but not changed. */
  record ClusterSettings(
      @Nullable String name, @Schema(requiredMode = REQUIRED) @Nullable String timezone) {
    static ClusterSettings of(Cluster cluster) {
      return new ClusterSettings(cluster.name(), cluster.zone().getId());
    }
  }

  ClusterRoutes(Clusters clusters, ClusterZones zones, JsonMapper json) {
    this.clusters = clusters;
    this.zones = zones;
    this.listing = RecordListings.of(json, ClusterSettings.class);
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "The clusters")
  @Parameters(Listing.PARAMETERS)
  @Answers(ClusterSettings.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(ServerHttpRequest request) {
    Query query = Query.of(request, Listing.PARAMETERS);
    return clusters
        .all()
        .map(ClusterSettings::of)
        .collectList()
        .flatMap(all -> listing.answer(request, query, all));
  }

  @GetMapping("/{cluster}")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "A cluster's settings")
  Mono<ClusterSettings> get(@PathVariable String cluster) {
    return clusters.require(cluster).map(ClusterSettings::of);
  }

  @PutMapping("/{cluster}")
  @Operation(summary = "Creates a cluster, or changes its settings")
  Mono<ClusterSettings> put(
      @PathVariable String cluster, @RequestBody ClusterSettings settings, Caller caller) {
    if (settings.name() != null && !settings.name().equals(cluster)) {
      throw Refusal.unprocessable("name: a cluster cannot be renamed.");
    }
    if (settings.timezone() == null) {
      throw Refusal.unprocessable("timezone is missing; give a zone such as Europe/Berlin.");
    }
    return zones
        .set(cluster, Clusters.zone(settings.timezone()), caller.name())
        .map(ClusterSettings::of);
  }
}
