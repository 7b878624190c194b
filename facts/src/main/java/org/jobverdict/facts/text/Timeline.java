package org.jobverdict.facts.text;

import java.time.Duration;
import org.jobverdict.facts.job.JobRecord;

/** Makes a record's state, times and sizes agree, in the same way for every format. */
public final class Timeline {
  /** A century. Stale records of jobs that have been running for years are real. */
  private static final long MAX_ELAPSED_SECONDS = 100L * 365 * 86_400;

  private Timeline() {}

  /**
   * Decides whether the job started, drops what is only a forecast, and applies the limits.
   *
   * @param noStartShown whether the source says that there was no start or no node
   */
  public static void settle(JobRecord.Builder job, boolean noStartShown) {
    Names.check(job);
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
    if (job.elapsedSeconds != null && job.elapsedSeconds > MAX_ELAPSED_SECONDS) {
      throw new BadRecordException("the run time is longer than the limit of 100 years");
    }
  }
}
