package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.ValueType;

/** Warns of what is legal but probably a mistake. */
final class Doubts {
  private Doubts() {}

  /** The set of metrics is open, so an unknown name may be right. */
  static void ofMetricNames(Rule rule, Faults warnings) {
    for (Condition.Pattern pattern :
        rule.conditions().stream().flatMap(Condition::patterns).toList()) {
      for (String name : pattern.fact() == ValueType.METRIC ? pattern.keys() : List.<String>of()) {
        if (!MetricNames.KNOWN.contains(name)) {
          report(warnings, rule).add(pattern.line(), unknown(name));
        }
      }
    }
  }

  /** Each id is named once for a priority, however many overrides inherit it. */
  static void ofPriorities(List<Rule> rules, Faults warnings) {
    Map<Integer, Rule> firsts = new HashMap<>();
    Set<String> seen = new HashSet<>();
    Comparator<Rule> order =
        Comparator.comparing(Rule::id).thenComparing(rule -> rule.overrides() != null);
    for (Rule rule : rules.stream().sorted(order).toList()) {
      if (!rule.disabled()
          && rule.action() instanceof Action.Conclude action
          && action.problem()
          && seen.add(action.priority() + " " + rule.id())) {
        Rule first = firsts.putIfAbsent(action.priority(), rule);
        if (first != null) {
          report(warnings, rule)
              .add(
                  rule.line(),
                  "the problem %s (%s:%s) also has priority %s, and comes first by its id alone."
                          .formatted(
                              quote(first.name()), first.file(), first.line(), action.priority())
                      + " Give them different priorities.");
        }
      }
    }
  }

  private static String unknown(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    if (!name.equals(lower)) {
      return "metric names are in lower case, so this never matches. Write " + quote(lower) + ".";
    }
    return quote(name)
        + " is not a built-in metric, so it is present only if your own data brings it."
        + Spelling.suggestion(name, MetricNames.KNOWN);
  }

  private static Report report(Faults faults, Rule rule) {
    return new Report(faults, rule.file()).forRule(rule.name());
  }
}
