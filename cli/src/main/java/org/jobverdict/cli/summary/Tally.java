package org.jobverdict.cli.summary;

import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Jobs, with the hours that they held and the hours that they wasted. */
final class Tally {
  final Hours cores = new Hours();
  final Hours gpus = new Hours();
  final Hours wastedCores = new Hours();
  final Hours wastedGpus = new Hours();
  long jobs;

  void add(Verdict verdict) {
    JobRecord job = verdict.job();
    jobs++;
    cores.add(held(job, job.cores()));
    gpus.add(held(job, job.gpus()));
    wastedCores.add(verdict.waste().coreHours());
    wastedGpus.add(verdict.waste().gpuHours());
  }

  private static @Nullable Double held(JobRecord job, @Nullable Integer count) {
    if (job.neverStarted()) {
      return 0.0;
    }
    if (count == null || job.elapsedSeconds() == null) {
      return null;
    }
    return (double) count * job.elapsedSeconds() / 3600;
  }
}
