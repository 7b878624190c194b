package org.jobverdict.service.incidents;

import reactor.core.publisher.Mono;

/** Keeps what depends on confirmed incidents in step with them. */
public interface IncidentListener {
  /**
   * Called in the writing transaction, under the cluster's lock, for what was true before a change
   * and for what is true after it.
   */
  Mono<Void> changed(String cluster, Particulars incident);
}
