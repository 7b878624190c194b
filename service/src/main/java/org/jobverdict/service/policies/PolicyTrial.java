package org.jobverdict.service.policies;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a policy would have done to jobs that have ended.
 *
 * @param policy the terms that were tried
 * @param jobs all that ran and ended in the period
 * @param exempt those that only an exemption spared
 * @param total the sum of {@code replayed}, whose series were read, and {@code estimated}
 * @param windows how many were read
 * @param users the first of those who would have been warned, by hours saved
 * @param largest the cancellations that would have saved most
 * @param resumed the cancellations that would have cut off most work
 */
record PolicyTrial(
    Policy policy,
    long jobs,
    long exempt,
    TrialSums total,
    TrialSums replayed,
    TrialSums estimated,
    long windows,
    int warnedUsers,
    List<TrialUser> users,
    List<TrialJob> largest,
    List<TrialJob> resumed,
    List<String> method) {

  /**
   * @param covered jobs to which the policy applies
   * @param warnings mails, to the owners of the {@code warned} jobs
   * @param resumed the cancelled jobs whose problem went away later; they save nothing
   */
  record TrialSums(
      long covered,
      long warned,
      long warnings,
      long cancelled,
      long resumed,
      double savedCoreHours,
      double savedGpuHours) {
    static final TrialSums NONE = new TrialSums(0, 0, 0, 0, 0, 0, 0);

    TrialSums plus(TrialSums more) {
      return new TrialSums(
          covered + more.covered,
          warned + more.warned,
          warnings + more.warnings,
          cancelled + more.cancelled,
          resumed + more.resumed,
          savedCoreHours + more.savedCoreHours,
          savedGpuHours + more.savedGpuHours);
    }
  }

  record TrialUser(
      String cluster,
      String user,
      long warnings,
      long cancelled,
      double savedCoreHours,
      double savedGpuHours) {}

  /** The hours are those of its allocation from the cancellation to its real end. */
  record TrialJob(
      String cluster,
      String id,
      @Nullable Instant submit,
      String user,
      @Nullable String state,
      boolean replayed,
      long cancelledAfterSeconds,
      double coreHours,
      double gpuHours) {}
}
