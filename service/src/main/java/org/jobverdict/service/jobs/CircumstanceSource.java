package org.jobverdict.service.jobs;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.job.JobRecord;
import reactor.core.publisher.Mono;

/** A feature that knows something about jobs that their records do not say. */
public interface CircumstanceSource {
  /** Looks these jobs up at once, and gives what adds its knowledge to the case of any of them. */
  Mono<UnaryOperator<Case>> about(String cluster, List<JobRecord> jobs);
}
