package org.jobverdict.service.clusters;

import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The stored jobs that a request means.
 *
 * @param cluster null for every cluster
 */
public record Scope(@Nullable String cluster, Period period) {
  public static final String PARAMETERS = "cluster " + Period.PARAMETERS;

  /** Dates are in the cluster's zone, or in UTC for all clusters. An unknown cluster is a 404. */
  public static Mono<Scope> of(Query query, Clusters clusters) {
    String cluster = query.text("cluster");
    return (cluster == null
            ? Mono.just(Clusters.DEFAULT_ZONE)
            : clusters.require(cluster).map(Cluster::zone))
        .map(zone -> new Scope(cluster, Period.of(query, zone)));
  }

  /** Whether it covers that cluster. */
  public boolean covers(String name) {
    return cluster == null || cluster.equals(name);
  }
}
