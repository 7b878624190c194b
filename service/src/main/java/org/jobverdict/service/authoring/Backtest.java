package org.jobverdict.service.authoring;

import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.RuleError;
import org.jobverdict.service.suggestions.SuggestionTrial;
import org.jspecify.annotations.Nullable;

/**
 * What a version would do to the stored verdicts.
 *
 * @param jobs judged so far, of {@code total}
 * @param changed the jobs that would get another outcome or conclusion
 * @param users those who own them
 * @param coreHours allocated to them, as is {@code gpuHours}
 * @param changes the commonest first
 * @param changedUsers the first of the users, by their number of changed jobs
 * @param suggestions null until the end
 * @param warnings about the rules as written, and as they did on these jobs
 */
record Backtest(
    String version,
    long jobs,
    long total,
    long changed,
    int users,
    double coreHours,
    double gpuHours,
    List<Transition> changes,
    List<ChangedUser> changedUsers,
    List<RuleResult> rules,
    List<Uncovered> uncovered,
    SuggestionTrial.@Nullable SuggestionChanges suggestions,
    List<RuleError> warnings) {

  /** Enough to fetch or try the job. */
  record SampleJob(String cluster, String id, @Nullable Instant submit, @Nullable String user) {
    static SampleJob of(JobRecord job) {
      return new SampleJob(job.cluster(), job.id(), job.submit(), job.user());
    }
  }

  record Transition(
      Standing from,
      Standing to,
      long jobs,
      int users,
      double coreHours,
      double gpuHours,
      List<SampleJob> samples) {}

  record ChangedUser(String cluster, String user, long jobs) {}

  /**
   * {@code main} counts the jobs whose main conclusion it was. A cluster rule counts suggestions.
   */
  record RuleResult(String id, long matched, long main, long failed) {}

  /** Jobs with a high level of this indicator, and no conclusion of any kind. */
  record Uncovered(String indicator, long jobs, List<SampleJob> samples) {}
}
