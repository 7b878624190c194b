package org.jobverdict.facts.sacct;

import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Step;
import org.jspecify.annotations.Nullable;

/** One row of a dump, understood. */
sealed interface Row {

  /** A job's own row. The fault, if any, cost it some figures but not its verdict. */
  record OfJob(JobRecord job, @Nullable String ownCluster, @Nullable String fault) implements Row {}

  record OfStep(@Nullable String cluster, String jobId, Step step) implements Row {}
}
