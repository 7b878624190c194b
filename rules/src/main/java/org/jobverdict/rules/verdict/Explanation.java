package org.jobverdict.rules.verdict;

import java.util.List;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.advice.Figures;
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

  /** A sentence for the job's owner about each entry of the verdict's {@code missing}. */
  public List<String> whyNotJudged() {
    return verdict.missing().stream().map(this::whyMissing).toList();
  }

  private String whyMissing(String name) {
    return switch (name) {
      case Verdict.NOT_STARTED -> "The job has not started, or never did.";
      case Verdict.TOO_SHORT ->
          "Its use: it ran for less than "
              + Figures.duration(Math.round(minimumRunSeconds))
              + ", and so short a run is not measured reliably.";
      case Verdict.RULE_ERROR -> "A rule failed on this job; it is marked below.";
      case MetricNames.CPU -> "CPU use: " + verdict.facts().whyMissing(name) + ".";
      case MetricNames.GPU -> "GPU use: " + verdict.facts().whyMissing(name) + ".";
      default -> name + ": " + verdict.facts().whyMissing(name) + ".";
    };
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
