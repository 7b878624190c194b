package org.jobverdict.service.metrics;

import java.time.Instant;
import java.util.List;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * A running job, judged as if its run had been no more than its last stretch.
 *
 * @param from the job's start, if it is younger than the window
 * @param to the time up to which the job is known to have run
 * @param whole whether the job has run for the whole length that was asked for
 * @param measuredUntil the time up to which each of its nodes and GPUs has reported; null if one
 *     reported too little
 * @param doubt a sentence on why it is not {@link #fresh}; null if it is
 */
public record RecentWindow(
    Instant from,
    Instant to,
    boolean whole,
    @Nullable Instant measuredUntil,
    @Nullable String doubt,
    List<MetricView> metrics,
    Verdict verdict) {

  /**
   * Whether the verdict speaks of the present: the job was never suspended, every source answered,
   * and each node and GPU reported nearly all of the window, until lately. Nothing may be done to a
   * job without it.
   */
  public boolean fresh() {
    return doubt == null;
  }
}
