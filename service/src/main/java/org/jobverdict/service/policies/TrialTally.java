package org.jobverdict.service.policies;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.policies.PolicyTrial.TrialJob;
import org.jobverdict.service.policies.PolicyTrial.TrialSums;
import org.jobverdict.service.policies.PolicyTrial.TrialUser;

/** Sums a trial up. It grows with the users, and not with the jobs. Not thread-safe. */
final class TrialTally {
  private static final int SHOWN = 20;
  private static final Comparator<TrialJob> LARGEST_FIRST =
      comparingDouble(TrialJob::gpuHours).thenComparingDouble(TrialJob::coreHours).reversed();
  private static final Comparator<TrialUser> MOST_SAVED_FIRST =
      comparingDouble(TrialUser::savedGpuHours)
          .thenComparingDouble(TrialUser::savedCoreHours)
          .thenComparingLong(TrialUser::warnings)
          .reversed()
          .thenComparing(TrialUser::user)
          .thenComparing(TrialUser::cluster);

  private final Policy policy;
  private final long allowedWindows;
  private final Map<Owner, TrialSums> users = new HashMap<>();
  private final List<TrialJob> largest = new ArrayList<>();
  private final List<TrialJob> resumed = new ArrayList<>();
  private TrialSums replayed = TrialSums.NONE;
  private TrialSums estimated = TrialSums.NONE;
  private long jobs;
  private long exempt;
  private long windows;
  private long unaffordable;

  private record Owner(String cluster, String user) {}

  TrialTally(Policy policy, long allowedWindows) {
    this.policy = policy;
    this.allowedWindows = allowedWindows;
  }

  Policy policy() {
    return policy;
  }

  /** Counts a job, and tells whether the policy would have applied to it, had it been enabled. */
  boolean admit(JobRecord job) {
    if (job.endedAt() == null) {
      return false;
    }
    jobs++;
    if (!policy.reaches(job)) {
      return false;
    }
    boolean spared = policy.exempt().spare(job);
    exempt += spared ? 1 : 0;
    return !spared;
  }

  /** Whether enough windows are left to replay a job that has series; it is counted if not. */
  boolean afford(Course course) {
    boolean enough = windows + course.mostLooks() <= allowedWindows;
    unaffordable += enough ? 0 : 1;
    return enough;
  }

  void readWindow() {
    windows++;
  }

  /** A job that was admitted, and to which nothing would have happened as far as is known. */
  void addUntouched() {
    estimated = estimated.plus(new TrialSums(1, 0, 0, 0, 0, 0, 0));
  }

  void add(JobRecord job, Course course, boolean fromSeries) {
    double hours = course.secondsCut() / 3600.0;
    TrialJob cut =
        new TrialJob(
            job.cluster(),
            job.id(),
            job.submit(),
            requireNonNull(job.user()),
            job.state() == null ? null : job.state().name(),
            fromSeries,
            requireNonNull(job.elapsedSeconds()) - course.secondsCut(),
            hours * requireNonNullElse(job.cores(), 0),
            hours * requireNonNullElse(job.gpus(), 0));
    TrialSums sums =
        new TrialSums(
            1,
            Math.min(1, course.warnings()),
            course.warnings(),
            course.cancelled() ? 1 : 0,
            course.resumed() ? 1 : 0,
            course.resumed() ? 0 : cut.coreHours(),
            course.resumed() ? 0 : cut.gpuHours());
    if (fromSeries) {
      replayed = replayed.plus(sums);
    } else {
      estimated = estimated.plus(sums);
    }
    if (course.warnings() > 0) {
      users.merge(new Owner(cut.cluster(), cut.user()), sums, TrialSums::plus);
    }
    if (course.cancelled()) {
      keep(course.resumed() ? resumed : largest, cut);
    }
  }

  private static void keep(List<TrialJob> best, TrialJob job) {
    best.add(job);
    best.sort(LARGEST_FIRST);
    if (best.size() > SHOWN) {
      best.remove(SHOWN);
    }
  }

  PolicyTrial result() {
    return new PolicyTrial(
        policy,
        jobs,
        exempt,
        replayed.plus(estimated),
        replayed,
        estimated,
        windows,
        users.size(),
        users.entrySet().stream()
            .map(each -> user(each.getKey(), each.getValue()))
            .sorted(MOST_SAVED_FIRST)
            .limit(SHOWN)
            .toList(),
        List.copyOf(largest),
        List.copyOf(resumed),
        method());
  }

  private static TrialUser user(Owner owner, TrialSums sums) {
    return new TrialUser(
        owner.cluster(),
        owner.user(),
        sums.warnings(),
        sums.cancelled(),
        sums.savedCoreHours(),
        sums.savedGpuHours());
  }

  private List<String> method() {
    List<String> method = new ArrayList<>();
    method.add(
        "Hours saved are a job's allocation from the cancellation to its real end. Nobody is taken to"
            + " heed a warning or keep a job, and the caps, the breaker and suggested incidents are left out.");
    if (replayed.covered() > 0) {
      method.add(
          "Replayed jobs were judged by the active rules on one window of their series after another."
              + " That finds a problem up to a window later than the running policy does.");
    }
    if (estimated.covered() > 0) {
      method.add(
          "Estimated jobs were judged on their whole run, and a problem is taken to have shown all the time."
              + " That misses jobs that fell idle late, and cannot tell which would have resumed."
              + " A running policy acts only on jobs that series or sstat measure.");
    }
    if (unaffordable > 0) {
      method.add(
          "The limit of %d windows left %d of the jobs with series to the estimate; raise the parameter windows, or shorten the period."
              .formatted(allowedWindows, unaffordable));
    }
    return method;
  }
}
