package org.jobverdict.cli.summary;

import static org.jobverdict.cli.terminal.Figures.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.verdict.Verdict;

/** Notices when verdicts, taken together, should not be trusted. Not thread-safe. */
public final class Doubts {
  /** One job at 0 % is just an idle job. */
  private static final int FEWEST_IDLE_GPU_JOBS = 2;

  private record Failing(long jobs, String firstJob, String message) {}

  private final Map<String, Failing> failingRules = new TreeMap<>();
  private long gpuJobs;
  private boolean anyGpuUse;
  private long finishedJobs;
  private boolean anyCpuTime;

  public void add(Verdict verdict) {
    boolean longEnough =
        !verdict.missing().contains(Verdict.TOO_SHORT) && !verdict.job().neverStarted();
    Metric gpu = verdict.facts().metric(MetricNames.GPU);
    if (gpu != null) {
      gpuJobs += longEnough ? 1 : 0;
      anyGpuUse |= gpu.avg() > 0;
    }
    finishedJobs += longEnough && !verdict.job().unfinished() ? 1 : 0;
    anyCpuTime |=
        verdict.job().usage().cpuSeconds() != null || verdict.usage().cpuPercent() != null;
    for (Verdict.Failure failure : verdict.failures()) {
      failingRules.merge(
          failure.rule(),
          new Failing(1, verdict.job().id(), failure.message()),
          (known, next) -> new Failing(known.jobs() + 1, known.firstJob(), known.message()));
    }
  }

  /** A line for each way in which the whole input looks unmeasured. */
  public List<String> warnings() {
    List<String> messages = new ArrayList<>();
    if (gpuJobs >= FEWEST_IDLE_GPU_JOBS && !anyGpuUse) {
      messages.add(
          "warning: every measured GPU job ("
              + count(gpuJobs, "job")
              + ") shows 0 % GPU use, which is how unmeasured GPUs look. Check GPU accounting"
              + " (AutoDetect in gres.conf) before acting on their verdicts.");
    }
    if (finishedJobs > 0 && !anyCpuTime) {
      messages.add(
          "warning: no job has any CPU time, so CPU use cannot be judged. Run sacct without -X"
              + " and with the column TotalCPU; Slurm records it only if JobAcctGatherType is set.");
    }
    return messages;
  }

  /** A line for each rule that failed on some job. */
  public List<String> ruleFailures() {
    List<String> messages = new ArrayList<>();
    failingRules.forEach(
        (rule, failing) ->
            messages.add(
                "rule \""
                    + rule
                    + "\" failed on "
                    + count(failing.jobs(), "job")
                    + ", first on "
                    + failing.firstJob()
                    + ": "
                    + failing.message()));
    return messages;
  }
}
