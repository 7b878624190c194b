package org.jobverdict.service.effects;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jobverdict.rules.stats.Measure;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.stats.UserStat;
import org.jspecify.annotations.Nullable;

/**
 * One user's jobs around their first mail of one policy, their first digest, or one consultation.
 *
 * @param kind policy, digest or consultation
 * @param time of the first contact
 */
record Effect(
    String user,
    String kind,
    @Nullable String policy,
    @Nullable String consultation,
    Instant time,
    long mailsSent,
    Freed freed,
    UserStat before,
    UserStat after) {

  /**
   * What cancellations freed, at most.
   *
   * @param cancellationsWithoutLimit those of jobs with no time limit, which add no hours
   */
  record Freed(
      long cancellations,
      long cancellationsWithoutLimit,
      BigDecimal freedCoreHours,
      BigDecimal freedGpuHours) {
    static final Freed NONE = new Freed(0, 0, BigDecimal.ZERO, BigDecimal.ZERO);

    Freed plus(Freed other) {
      return new Freed(
          cancellations + other.cancellations,
          cancellationsWithoutLimit + other.cancellationsWithoutLimit,
          freedCoreHours.add(other.freedCoreHours),
          freedGpuHours.add(other.freedGpuHours));
    }
  }

  /** The figures of the jobs on one side of a contact. */
  record Side(
      long jobs,
      long judgedJobs,
      @Nullable Double efficientJobsPercent,
      @Nullable Double efficientCpuTimePercent,
      @Nullable Double efficientGpuTimePercent,
      double wasteCoreHours,
      double wasteGpuHours) {
    static Side of(UserStat stat) {
      return new Side(
          stat.get(Sum.JOBS).longValue(),
          stat.get(Sum.JUDGED_JOBS).longValue(),
          percent(stat, Measure.JOBS),
          percent(stat, Measure.CPU_TIME),
          percent(stat, Measure.GPU_TIME),
          stat.get(Sum.WASTE_CORE_HOURS).doubleValue(),
          stat.get(Sum.WASTE_GPU_HOURS).doubleValue());
    }

    private static @Nullable Double percent(UserStat stat, Measure measure) {
      BigDecimal percent = stat.efficientPercent(measure);
      return percent == null ? null : percent.doubleValue();
    }
  }

  /**
   * The gain in efficient time, in percentage points: of GPUs if both sides had any, else of cores.
   * Null unless both sides have judged time.
   */
  @Nullable Double changePoints() {
    for (Measure measure : List.of(Measure.GPU_TIME, Measure.CPU_TIME)) {
      BigDecimal was = before.efficientPercent(measure);
      BigDecimal is = after.efficientPercent(measure);
      if (was != null && is != null) {
        return is.subtract(was).doubleValue();
      }
    }
    return null;
  }
}
