package org.jobverdict.service.policies;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * One version of a policy.
 *
 * @param clusters empty for all, as is {@code partitions}
 * @param conclusions ids of problems, of which one must match
 * @param window the last stretch of a run in which the problem must show
 * @param warnings 1 or 2
 * @param grace the time after each warning until the next step
 * @param enabled false if it does not even rehearse
 * @param armed false while it only records what it would have done
 * @param armedSince null unless it is armed; no earlier warning was given on today's terms
 * @param version counts every change of this id from 1, also past a deletion
 */
public record Policy(
    String id,
    String title,
    List<String> clusters,
    List<String> conclusions,
    List<String> partitions,
    Duration minimumRunTime,
    Duration window,
    Exemptions exempt,
    int warnings,
    Duration grace,
    boolean cancel,
    boolean ownerMayKeep,
    boolean enabled,
    boolean armed,
    int version,
    @Nullable Instant armedSince) {

  public Policy {
    clusters = List.copyOf(clusters);
    conclusions = List.copyOf(conclusions);
    partitions = List.copyOf(partitions);
  }

  /** Whether it is enabled, and applies to the job as it is now. In doubt it does not. */
  public boolean covers(JobRecord job) {
    return enabled && reaches(job) && !exempt.spare(job);
  }

  /** Whether it applies to that cluster's jobs, if enabled. */
  public boolean coversCluster(String cluster) {
    return clusters.isEmpty() || clusters.contains(cluster);
  }

  /**
   * The id of the verdict's first problem that the policy names. Null if there is none, if the job
   * is excused, or if a rule failed on it, since that rule might have excused it.
   */
  public @Nullable String matched(Verdict verdict) {
    if (verdict.outcome() != Outcome.INEFFICIENT || !verdict.failures().isEmpty()) {
      return null;
    }
    return verdict.conclusions().stream()
        .filter(each -> each.kind() == Conclusion.Kind.PROBLEM)
        .map(Conclusion::id)
        .filter(conclusions::contains)
        .findFirst()
        .orElse(null);
  }

  /** As {@link #covers}, but for the switch and the exemptions. */
  boolean reaches(JobRecord job) {
    return coversCluster(job.cluster())
        && job.user() != null
        && (partitions.isEmpty()
            || (job.partition() != null && partitions.contains(job.partition())))
        && job.elapsedSeconds() != null
        && job.elapsedSeconds() >= minimumRunTime.toSeconds();
  }

  /** Whether it can act on no other jobs, no sooner and no harder than the other. */
  boolean noHarsherThan(Policy other) {
    return within(clusters, other.clusters)
        && within(partitions, other.partitions)
        && other.conclusions.containsAll(conclusions)
        && exempt.include(other.exempt)
        && minimumRunTime.compareTo(other.minimumRunTime) >= 0
        // A longer window can show a problem that a shorter one does not, in a job that now works.
        && window.equals(other.window)
        && grace.compareTo(other.grace) >= 0
        && warnings >= other.warnings
        && (!cancel || other.cancel)
        && (ownerMayKeep || !other.ownerMayKeep);
  }

  /** The same terms as that version, armed since then or not at all. */
  Policy as(int number, @Nullable Instant since) {
    return new Policy(
        id,
        title,
        clusters,
        conclusions,
        partitions,
        minimumRunTime,
        window,
        exempt,
        warnings,
        grace,
        cancel,
        ownerMayKeep,
        enabled,
        since != null,
        number,
        since);
  }

  private static boolean within(List<String> names, List<String> others) {
    return others.isEmpty() || (!names.isEmpty() && others.containsAll(names));
  }
}
