package org.jobverdict.facts.job;

import org.jspecify.annotations.Nullable;

/**
 * One step of a job, as accounting lists it. NaN means not known.
 *
 * @param name the part of its id after the dot, such as "batch" or "0"
 * @param start in Unix seconds, as is {@code end}
 * @param cpuSeconds TotalCPU, which is added up when the step ends
 * @param polledCpuSeconds the last sample taken while it ran
 * @param taskMemoryBytes MaxRSS: the peak of its largest task
 * @param memoryBytes the peaks of all of its tasks
 * @param gpuPercentSum high-water marks, added over tasks and GPUs
 */
public record Step(
    String name,
    @Nullable JobState state,
    double start,
    double end,
    double elapsedSeconds,
    double nodes,
    double tasks,
    double cpuSeconds,
    double polledCpuSeconds,
    double taskMemoryBytes,
    double memoryBytes,
    double gpuPercentSum,
    double gpuMemoryBytes,
    double readBytes,
    double writtenBytes) {

  public static final String BATCH = "batch";
  public static final String EXTERN = "extern";
  public static final String INTERACTIVE = "interactive";

  private static final double SAMPLING_SECONDS = 60;

  /** Holds whatever joins the job from outside, such as an SSH session. */
  boolean extern() {
    return name.equals(EXTERN);
  }

  /** Started by srun, and so able to span nodes. */
  boolean launched() {
    return !name.equals(BATCH) && !name.equals(INTERACTIVE) && !extern();
  }

  boolean unfinished() {
    return state != null && !state.finished();
  }

  /**
   * Slurm adds up CPU time when tasks exit, so a killed step may be left with exactly zero. A
   * script that completed is believed, since a spreadsheet rounds its milliseconds away.
   */
  boolean lostItsCpuTime() {
    return cpuSeconds == 0 && (state != JobState.COMPLETED || launched()) && !extern();
  }

  double bestCpuSeconds() {
    return lostItsCpuTime() || undercounted() ? polledCpuSeconds : cpuSeconds;
  }

  /** The children of a killed script are polled, but never added up. Samples differ by seconds. */
  boolean undercounted() {
    return polledCpuSeconds > 2 * cpuSeconds + SAMPLING_SECONDS;
  }

  double durationSeconds() {
    return Double.isNaN(elapsedSeconds) ? end - start : elapsedSeconds;
  }
}
