package org.jobverdict.facts.text;

import java.time.Duration;
import org.jobverdict.facts.job.JobRecord;

/** Makes a record's state, times and sizes agree, in the same way for every format. */
public final class Timeline {
  private Timeline() {}

  /**
   * Decides whether the job started, and drops what is only a forecast.
   *
   * @param noStartShown whether the source says that there was no start or no node
   */
  public static void settle(JobRecord.Builder job, boolean noStartShown) {
    boolean ran = job.elapsedSeconds != null && job.elapsedSeconds > 0;
    boolean noCores = job.cores != null && job.cores == 0;
    if (job.state != null && !job.state.finished()) {
      job.end = null;
    }
    if (!ran && (noStartShown || noCores || (job.state != null && job.state.waiting()))) {
      job.started = false;
      job.start = null;
      job.elapsedSeconds = 0L;
      return;
    }
    job.started = (ran || job.start != null) ? true : null;
    job.cores = noCores ? null : job.cores;
    if (job.elapsedSeconds == null && job.start != null && job.end != null) {
      if (job.end.isBefore(job.start)) {
        throw new BadRecordException("the job ends before it starts, and has no elapsed time");
      }
      job.elapsedSeconds = Duration.between(job.start, job.end).toSeconds();
    }
  }
}
