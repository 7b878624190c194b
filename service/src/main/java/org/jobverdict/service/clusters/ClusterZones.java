package org.jobverdict.service.clusters;

import java.time.ZoneId;
import java.util.List;
import org.jobverdict.service.audit.AuditLog;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Changes a cluster's zone, with all that depends on it. */
@Component
public class ClusterZones {
  private final Clusters clusters;
  private final List<ZoneListener> listeners;
  private final AuditLog audit;

  ClusterZones(Clusters clusters, List<ZoneListener> listeners, AuditLog audit) {
    this.clusters = clusters;
    this.listeners = listeners;
    this.audit = audit;
  }

  /** Creates the cluster if need be. */
  public Mono<Cluster> set(String cluster, ZoneId zone, String author) {
    Mono<Cluster> change =
        clusters.createdAndLocked(
            cluster,
            before -> clusters.setZone(cluster, zone).delayUntil(after -> tell(before, after)));
    return audit.recording(
        author, change, after -> new AuditLog.Change("clusters.set", cluster, "timezone " + zone));
  }

  private Flux<Void> tell(Cluster before, Cluster after) {
    return before.zone().equals(after.zone())
        ? Flux.empty()
        : Flux.fromIterable(listeners).concatMap(listener -> listener.zoneChanged(after));
  }
}
