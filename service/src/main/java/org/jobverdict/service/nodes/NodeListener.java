package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.Set;
import org.jobverdict.service.clusters.Cluster;
import reactor.core.publisher.Mono;

/** Keeps what depends on outages and services in step, in the transaction that changes them. */
public interface NodeListener {
  /**
   * Outages of these nodes appeared, moved, grew or went in that period, both ends included. No
   * nodes means that a service changed. The cluster's lock is held.
   */
  Mono<Void> changed(Cluster cluster, Set<String> nodes, Instant from, Instant to);
}
