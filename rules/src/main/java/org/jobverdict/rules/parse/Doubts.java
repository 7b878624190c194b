package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.ValueType;

/** Warns of what is legal but probably a mistake. */
final class Doubts {
  private static final Set<Operator> EQUALITIES =
      Set.of(Operator.EQUAL, Operator.NOT_EQUAL, Operator.IN, Operator.NOT_IN);

  private Doubts() {}

  /** The set of metrics is open, so an unknown name may be right. */
  static void ofMetricNames(Rule rule, Faults warnings) {
    for (Condition.Pattern pattern : rule.patterns().toList()) {
      for (String name : pattern.fact() == ValueType.METRIC ? pattern.keys() : List.<String>of()) {
        if (!MetricNames.KNOWN.contains(name)) {
          Report.of(warnings, rule).add(pattern.line(), unknown(name));
        }
      }
    }
  }

  /** Administrators add reasons of their own, so an unknown one may be right. */
  static void ofReasons(Rule rule, Faults warnings) {
    Set<String> reasons = new TreeSet<>();
    if (rule.action() instanceof Action.Suggest suggest) {
      reasons.add(suggest.reason());
    }
    rule.expressions().forEach(each -> collectReasons(each, reasons));
    reasons.removeIf(reason -> reason.isEmpty() || Incident.REASONS.contains(reason));
    for (String reason : reasons) {
      Report.of(warnings, rule)
          .add(
              rule.line(),
              quote(reason)
                  + " is not a built-in reason, so an administrator must add it."
                  + Spelling.suggestion(reason, Incident.REASONS));
    }
  }

  private static void collectReasons(Expression test, Set<String> reasons) {
    if (test instanceof Expression.Operation operation) {
      boolean ofReason =
          EQUALITIES.contains(operation.operator())
              && operation.operands().get(0) instanceof Expression.Field read
              && read.field().equals(FactField.find(ValueType.INCIDENT, "reason"));
      for (Expression operand : operation.operands()) {
        if (ofReason && operand instanceof Expression.TextLiteral text) {
          reasons.add(text.value());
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
          Report.of(warnings, rule)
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
}
