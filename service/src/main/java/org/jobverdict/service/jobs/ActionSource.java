package org.jobverdict.service.jobs;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.service.access.Caller;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The feature that warns and cancels. What it only rehearsed is no part of a job's story. */
public interface ActionSource {
  /** A warning or cancellation, as a verdict lists it. */
  record Taken(
      long id,
      String kind,
      Instant time,
      String policy,
      @Nullable String conclusion,
      @Nullable Instant cancelAfter) {}

  /** Looks these ids up at once, and gives those of any of their runs, oldest first. */
  Mono<Function<StoredRun, List<Taken>>> taken(String cluster, Collection<String> ids);

  /** Oldest first, as far as a caller who may see the run may know of them. */
  Mono<List<ExplainedAction>> explained(Caller caller, JobRecord run);
}
