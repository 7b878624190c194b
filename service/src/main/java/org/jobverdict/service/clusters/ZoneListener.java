package org.jobverdict.service.clusters;

import reactor.core.publisher.Mono;

/** Keeps what depends on a cluster's zone in step with it, in the transaction that changes it. */
public interface ZoneListener {
  Mono<Void> zoneChanged(Cluster cluster);
}
