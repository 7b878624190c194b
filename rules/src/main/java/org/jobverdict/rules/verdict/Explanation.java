package org.jobverdict.rules.verdict;

import java.util.List;
import org.jobverdict.rules.syntax.RuleKind;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, and why each rule did or did not match.
 *
 * @param minimumRunSeconds under this run time, rules see no metric
 * @param rules those in force for this job: indicators, tags, conclusions by priority, then excuses
 */
public record Explanation(Verdict verdict, double minimumRunSeconds, List<RuleResult> rules) {

  public Explanation {
    rules = List.copyOf(rules);
  }

  /**
   * One rule, as it applied to the job.
   *
   * @param name the same as {@code id}, unless an override stood in; file and line are its own
   * @param conditions for an indicator, the last one is its threshold
   * @param failure the cause, if the rule failed on this job
   */
  public record RuleResult(
      String id,
      String name,
      String title,
      String file,
      int line,
      RuleKind kind,
      boolean matched,
      List<ConditionResult> conditions,
      @Nullable String failure) {

    public RuleResult {
      conditions = List.copyOf(conditions);
    }
  }

  /**
   * One condition of a rule.
   *
   * @param text as written, on one line
   * @param reason a clause with the values that decided it, such as "cpu is at most 12.5"; it may
   *     quote a user's text, and is empty for a condition that tests nothing, such as {@code Job()}
   */
  public record ConditionResult(String text, boolean held, String reason) {}
}
