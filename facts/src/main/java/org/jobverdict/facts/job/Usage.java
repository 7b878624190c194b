package org.jobverdict.facts.job;

import static org.jobverdict.facts.job.Known.first;

import org.jspecify.annotations.Nullable;

/**
 * What accounting measured over a finished job's steps. Null means not recorded.
 *
 * @param stepMemoryBytes the peak of the largest step, as seff and its peers report it
 * @param peakMemoryBytes the peaks of steps that ran together, added up: the most that the job can
 *     have held at once
 * @param nodeMemoryBytes the same for its fullest node
 * @param gpuPercentSum high-water marks of GPU use, added over GPUs and over steps that ran
 *     together
 * @param gpuMemoryBytes likewise for GPU memory
 * @param readBytes through system calls, from any file system or its cache
 * @param scope how much of the job the figures cover; null where no step was listed
 */
public record Usage(
    @Nullable Double cpuSeconds,
    @Nullable Long stepMemoryBytes,
    @Nullable Long peakMemoryBytes,
    @Nullable Long nodeMemoryBytes,
    @Nullable Double gpuPercentSum,
    @Nullable Long gpuMemoryBytes,
    @Nullable Long readBytes,
    @Nullable Long writtenBytes,
    @Nullable Scope scope) {

  public static final Usage NONE = new Usage(null, null, null, null, null, null, null, null, null);

  /** How much of a job its listed steps cover. */
  public enum Scope {
    WHOLE_JOB,
    /** The job's CPU time is whole, but the steps that spent it are not all in the input. */
    SOME_STEPS,
    /** A job on several nodes was measured on the first alone. */
    FIRST_NODE,
    /** Steps that filled half of the run reported nothing, as when they were killed. */
    STEP_LOST
  }

  /** Only the job's own CPU time, of which exactly zero means not recorded. */
  public static Usage ofCpuSeconds(@Nullable Double cpuSeconds) {
    return cpuSeconds == null || cpuSeconds <= 0
        ? NONE
        : new Usage(cpuSeconds, null, null, null, null, null, null, null, null);
  }

  /** These figures, with the other's where these are not known. */
  Usage orElse(Usage other) {
    return new Usage(
        first(cpuSeconds, other.cpuSeconds),
        first(stepMemoryBytes, other.stepMemoryBytes),
        first(peakMemoryBytes, other.peakMemoryBytes),
        first(nodeMemoryBytes, other.nodeMemoryBytes),
        first(gpuPercentSum, other.gpuPercentSum),
        first(gpuMemoryBytes, other.gpuMemoryBytes),
        first(readBytes, other.readBytes),
        first(writtenBytes, other.writtenBytes),
        first(scope, other.scope));
  }
}
