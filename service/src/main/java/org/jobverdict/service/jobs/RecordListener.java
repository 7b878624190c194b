package org.jobverdict.service.jobs;

import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import reactor.core.publisher.Mono;

/** Keeps what depends on the records of runs in step with them. */
public interface RecordListener {
  /**
   * Records are being stored for these ids, whether or not they tell anything new, and these are
   * all of their runs. Called before they are judged, in the writing transaction.
   */
  Mono<Void> stored(String cluster, List<JobRecord> runs);
}
