package org.jobverdict.service.jobs;

import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import reactor.core.publisher.Mono;

/** Keeps what depends on the records of runs in step with them. */
public interface RecordListener {
  /**
   * Records of these runs were stored, whether or not they told anything new. Called in the writing
   * transaction, under the cluster's lock.
   */
  Mono<Void> stored(String cluster, List<JobRecord> runs);
}
