package org.jobverdict.facts.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.job.StepFold;
import org.jobverdict.facts.job.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The CPU time that Slurm shows for all steps of a running job.
 *
 * @param second the job's start plus its run time at that moment, in Unix seconds by Slurm's clock
 * @param processes a hash of the ids of its processes; 0 if they are not known
 */
public record CpuSample(long second, double cpuSeconds, int processes) {
  /** sstat prints whole seconds, and exactly zero would mean "not recorded". */
  private static final double LEAST_SECONDS = 0.001;

  /**
   * Adds sstat's steps to those that accounting, asked afterwards, lists as finished. Null unless
   * together they are all of the job's steps.
   *
   * @param secondsAgo how long before accounting answered sstat was called
   */
  public static @Nullable CpuSample of(
      Accounting.Run recorded, List<LiveStep> live, long secondsAgo) {
    JobRecord run = recorded.job();
    Instant start = run.start();
    if (run.state() != JobState.RUNNING || run.elapsedSeconds() == null || start == null) {
      return null;
    }
    long elapsed = run.elapsedSeconds() - secondsAgo;
    Map<String, LiveStep> measured = new TreeMap<>();
    live.forEach(step -> measured.put(step.name(), step));
    Set<String> names = new HashSet<>(measured.keySet());
    List<Step> steps = new ArrayList<>();
    for (Step step : recorded.steps()) {
      names.add(step.name());
      LiveStep seen = measured.get(step.name());
      boolean ended = step.state() != null && step.state().finished();
      boolean later = step.start() > (double) (start.getEpochSecond() + elapsed);
      if (ended && (seen == null || step.cpuSeconds() >= seen.cpuSeconds())) {
        measured.remove(step.name());
        steps.add(step);
      } else if (!step.name().equals(Step.EXTERN)
          && (seen == null ? !later : seen.tasks() < step.tasks())) {
        return null;
      }
    }
    measured.values().forEach(step -> steps.add(asEnded(step)));
    if (elapsed <= 0 || !whole(run, names, steps)) {
      return null;
    }
    JobRecord.Builder soFar = run.toBuilder();
    soFar.state = JobState.COMPLETED;
    soFar.usage = Usage.NONE;
    Usage usage = StepFold.fold(soFar.build(), steps).usage();
    return usage.scope() == Usage.Scope.WHOLE_JOB && usage.cpuSeconds() != null
        ? new CpuSample(start.getEpochSecond() + elapsed, usage.cpuSeconds(), processes(live))
        : null;
  }

  private static int processes(List<LiveStep> live) {
    List<Integer> hashes = live.stream().map(LiveStep::processes).sorted().toList();
    return hashes.isEmpty() || hashes.contains(0) ? 0 : hashes.hashCode();
  }

  /** Steps are numbered in turn, so a hole is one that ended and has not reached accounting yet. */
  private static boolean whole(JobRecord run, Set<String> names, List<Step> steps) {
    LongSummaryStatistics numbers =
        names.stream()
            .filter(name -> name.matches("\\d{1,10}"))
            .mapToLong(Long::parseLong)
            .summaryStatistics();
    if (numbers.getCount() > 0 && numbers.getMax() - numbers.getMin() >= numbers.getCount()) {
      return false;
    }

    boolean scripted = run.launchMode() == LaunchMode.BATCH && !run.laterPart();
    return steps.stream().anyMatch(step -> !step.name().equals(Step.EXTERN))
        && (!scripted || names.contains(Step.BATCH));
  }

  private static Step asEnded(LiveStep step) {
    double none = Double.NaN;
    double cpuSeconds = Math.max(LEAST_SECONDS, step.cpuSeconds());
    return new Step(
        step.name(),
        JobState.COMPLETED,
        none,
        none,
        none,
        none,
        step.tasks(),
        cpuSeconds,
        none,
        none,
        none,
        none,
        none,
        none,
        none);
  }
}
