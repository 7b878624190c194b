package org.jobverdict.rules.stats;

import java.util.Locale;
import java.util.regex.Pattern;

/** The fields of a {@link UserStat} that add up over jobs. "Judged" leaves out unknown jobs. */
public enum Sum {
  JOBS,
  JUDGED_JOBS,
  INEFFICIENT_JOBS,
  EFFICIENT_JOBS,
  EXCUSED_JOBS,
  UNKNOWN_JOBS,
  LAUNCH_ERROR_JOBS,
  INTERACTIVE_JOBS,
  LOW_CPU_JOBS,
  LOW_GPU_JOBS,
  JUPYTER_JOBS,
  NON_PARALLEL_JOBS,
  OTHER_PROBLEM_JOBS,
  CPU_CORES,
  JUDGED_CPU_CORES,
  INEFFICIENT_CPU_CORES,
  CPU_SECONDS,
  JUDGED_CPU_SECONDS,
  INEFFICIENT_CPU_SECONDS,
  GPUS,
  JUDGED_GPUS,
  INEFFICIENT_GPUS,
  GPU_SECONDS,
  JUDGED_GPU_SECONDS,
  INEFFICIENT_GPU_SECONDS,
  WASTE_CORE_HOURS,
  WASTE_GPU_HOURS;

  private final String field =
      Pattern.compile("_(.)")
          .matcher(name().toLowerCase(Locale.ROOT))
          .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT));

  /** The spelling in JSON and CSV. */
  public String field() {
    return field;
  }

  boolean whole() {
    return this != WASTE_CORE_HOURS && this != WASTE_GPU_HOURS;
  }
}
