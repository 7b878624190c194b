package org.jobverdict.service.jobs;

import java.time.Instant;
import java.util.Set;
import reactor.core.publisher.Mono;

/** Keeps what depends on the endings of jobs in step with them. */
public interface EndingListener {
  /** The one category of conclusions that is part of an ending. */
  String LAUNCH_ERROR = "launch-error";

  /**
   * Jobs that ended at these times were stored, or their records or verdicts changed. Called in the
   * writing transaction, under the cluster's lock.
   */
  Mono<Void> endingsChanged(String cluster, Set<Instant> ends);
}
