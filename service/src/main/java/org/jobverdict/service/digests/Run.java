package org.jobverdict.service.digests;

import java.util.List;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.jobs.StoredRun;

/**
 * What a digest needs of one finished job. A figure that is not known is NaN.
 *
 * @param troubled whether an incident, a suggestion or an open breaker shared time with it
 * @param cpu in percent, as are {@code gpu}, {@code leastGpu} and {@code memoryShare}
 * @param gpus 0 if not known, as is {@code cores}
 */
record Run(
    StoredRun stored,
    String user,
    boolean troubled,
    boolean completed,
    List<String> tags,
    double seconds,
    int cores,
    int gpus,
    double cpu,
    double gpu,
    double leastGpu,
    double memoryShare,
    double wasteCoreHours,
    double wasteGpuHours) {

  double hours() {
    return seconds / 3600;
  }

  boolean is(Outcome outcome) {
    return stored.outcome().equals(outcome.word());
  }
}
