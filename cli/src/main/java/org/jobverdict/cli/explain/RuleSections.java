package org.jobverdict.cli.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Explanation.ConditionResult;
import org.jobverdict.rules.verdict.Explanation.RuleResult;

/** Why each rule did or did not match, condition by condition. */
final class RuleSections {
  private static final List<RuleKind> READING_ORDER =
      List.of(RuleKind.CONCLUSION, RuleKind.EXCUSE, RuleKind.INDICATOR, RuleKind.TAG);

  private final List<RuleResult> rules;
  private final Page page;

  RuleSections(Explanation explanation, Page page) {
    this.rules = new ArrayList<>(explanation.rules());
    this.rules.sort(Comparator.comparingInt(rule -> READING_ORDER.indexOf(rule.kind())));
    this.page = page;
  }

  void write() {
    section("Rules that failed", rules.stream().filter(rule -> rule.failure() != null).toList());
    List<RuleResult> sound = rules.stream().filter(rule -> rule.failure() == null).toList();
    section("Rules that matched", sound.stream().filter(RuleResult::matched).toList());
    List<RuleResult> unmatched = sound.stream().filter(rule -> !rule.matched()).toList();
    section(
        "Rules that did not match, with each condition that was not met",
        unmatched.stream().filter(rule -> !keywordTag(rule)).toList());
    List<String> keywordTags =
        unmatched.stream().filter(RuleSections::keywordTag).map(RuleResult::id).toList();
    if (!keywordTags.isEmpty()) {
      page.heading("Tags whose keywords are not in the job's name, command or script");
      page.paragraph("  ", String.join(", ", keywordTags));
    }
  }

  private void section(String heading, List<RuleResult> results) {
    if (!results.isEmpty()) {
      page.heading(heading);
      results.forEach(this::rule);
    }
  }

  private void rule(RuleResult rule) {
    String override = rule.name().equals(rule.id()) ? "" : ", as set by " + rule.name();
    String title = rule.title().isEmpty() ? "" : ": " + rule.title();
    String place = " (" + rule.file() + ":" + rule.line() + override + ")";
    page.paragraph("  " + rule.kind().word() + " ", rule.id() + title + place, Style.NEUTRAL);
    if (rule.failure() != null) {
      page.paragraph("    failed: ", rule.failure(), Style.BAD);
    }
    List<ConditionResult> unmet = rule.conditions().stream().filter(c -> !c.held()).toList();
    for (ConditionResult condition : unmet.isEmpty() ? rule.conditions() : unmet) {
      String reason = condition.reason().isEmpty() ? "" : " — " + condition.reason();
      page.paragraph(condition.held() ? "    yes  " : "    no   ", condition.text() + reason);
    }
  }

  /** There are dozens of these, and all miss for the same reason. */
  private static boolean keywordTag(RuleResult rule) {
    return rule.kind() == RuleKind.TAG
        && rule.conditions().stream()
            .anyMatch(condition -> !condition.held() && onlyKeywords(condition.text()));
  }

  private static boolean onlyKeywords(String condition) {
    String rest = condition.replaceAll("\"[^\"]*\"", "").replaceAll("mentions(Word)?|Job", "");
    return condition.contains("mentions") && rest.matches("[(),|\\s]*");
  }
}
