package org.jobverdict.service.jobs;

import com.fasterxml.jackson.annotation.JsonRawValue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jspecify.annotations.Nullable;

/**
 * An explanation as the API gives it.
 *
 * @param notMeasured why each missing metric is missing
 */
@Schema(name = "ExplanationPart") // The route's whole answer has this name in the API.
public record ExplanationView(
    @JsonRawValue @Schema(ref = "Verdict") String verdict,
    double minimumRunSeconds,
    Map<String, String> notMeasured,
    List<ExplainedRule> rules) {

  private static final Set<String> NO_METRICS =
      Set.of(Verdict.NOT_STARTED, Verdict.TOO_SHORT, Verdict.RULE_ERROR);

  ExplanationView withVerdict(String json) {
    return new ExplanationView(json, minimumRunSeconds, notMeasured, rules);
  }

  /** One rule, and the values that decided it. */
  public record ExplainedRule(
      String id,
      String name,
      String kind,
      String title,
      String file,
      int line,
      boolean matched,
      List<Explanation.ConditionResult> conditions,
      @Nullable String failure) {

    static ExplainedRule of(Explanation.RuleResult rule) {
      return new ExplainedRule(
          rule.id(),
          rule.name(),
          rule.kind().name().toLowerCase(Locale.ROOT),
          rule.title(),
          rule.file(),
          rule.line(),
          rule.matched(),
          rule.conditions(),
          rule.failure());
    }
  }

  public static ExplanationView of(Explanation explanation) {
    Verdict verdict = explanation.verdict();
    Map<String, String> notMeasured = new TreeMap<>();
    verdict.missing().stream()
        .filter(name -> !NO_METRICS.contains(name))
        .forEach(name -> notMeasured.put(name, verdict.facts().whyMissing(name)));
    return new ExplanationView(
        VerdictJson.line(verdict),
        explanation.minimumRunSeconds(),
        notMeasured,
        explanation.rules().stream().map(ExplainedRule::of).toList());
  }
}
