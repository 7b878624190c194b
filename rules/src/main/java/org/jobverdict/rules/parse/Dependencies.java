package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.syntax.ValueType;

/** Orders rules by the ids they name, so that {@code not} is safe in any order of files. */
final class Dependencies {
  static final int MAX_CHAIN = 100;

  /** Each compares an id with every other. */
  private static final int MAX_SUGGESTIONS = 200;

  private final Map<String, List<Rule>> byId = new TreeMap<>();
  private final Map<String, Integer> layers = new HashMap<>();
  private final List<String> path = new ArrayList<>();
  private final Faults errors;
  private int suggestions;

  Dependencies(List<Rule> rules, Faults errors) {
    this.errors = errors;
    rules.forEach(rule -> byId.computeIfAbsent(rule.id(), id -> new ArrayList<>()).add(rule));
  }

  /** For each id, a number above those of all the ids that it needs. Reports cycles. */
  Map<String, Integer> layers() {
    byId.keySet().forEach(this::layer);
    return layers;
  }

  /** A pattern that nothing can satisfy is legal, since a site may delete any rule. */
  void warnOfUnknownIds(Faults warnings) {
    for (List<Rule> rules : byId.values()) {
      for (Rule rule : rules) {
        for (Condition.Pattern pattern : rule.dependencies()) {
          for (String id : pattern.keys()) {
            if (!produces(id, pattern)) {
              Report.of(warnings, rule).add(pattern.line(), unknown(id, pattern));
            } else if (!rule.disabled() && switchedOff(id)) {
              Report.of(warnings, rule)
                  .add(
                      pattern.line(),
                      "the %s %s is switched off, so it is never present."
                          .formatted(kind(pattern).word(), quote(id)));
            }
          }
        }
      }
    }
  }

  private boolean switchedOff(String id) {
    return byId.getOrDefault(id, List.of()).stream().allMatch(Rule::disabled);
  }

  private String unknown(String id, Condition.Pattern pattern) {
    List<Rule> other = byId.get(id);
    List<String> ids =
        suggestions++ < MAX_SUGGESTIONS
            ? byId.keySet().stream().filter(each -> produces(each, pattern)).toList()
            : List.of();
    return "no rule makes the "
        + kind(pattern).word()
        + " "
        + quote(id)
        + ", so it is never present."
        + (other == null
            ? Spelling.suggestion(id, ids)
            : " That id belongs to the "
                + other.get(0).kind().word()
                + " in "
                + other.get(0).file()
                + ".");
  }

  private int layer(String id) {
    Integer known = layers.get(id);
    if (known != null) {
      return known;
    }
    path.add(id);
    int layer = 0;
    for (Rule rule : byId.getOrDefault(id, List.of())) {
      for (Condition.Pattern pattern : rule.dependencies()) {
        for (String needed : pattern.keys()) {
          layer = Math.max(layer, above(needed, rule, pattern));
        }
      }
    }
    path.remove(path.size() - 1);
    layers.put(id, layer);
    return layer;
  }

  private int above(String needed, Rule rule, Condition.Pattern pattern) {
    if (!produces(needed, pattern)) {
      return 0;
    }
    if (path.contains(needed)) {
      List<String> cycle = path.subList(path.indexOf(needed), path.size());
      Report.of(errors, rule)
          .add(
              pattern.line(),
              "rules cannot depend on each other in a cycle: "
                  + String.join(" needs ", cycle)
                  + " needs "
                  + needed
                  + ".");
      return 0;
    }
    int layer = path.size() > MAX_CHAIN ? MAX_CHAIN + 1 : layer(needed) + 1;
    if (layer > MAX_CHAIN) {
      Report.of(errors, rule)
          .add(pattern.line(), "rules depend on each other more than " + MAX_CHAIN + " deep.");
      return 0;
    }
    return layer;
  }

  private boolean produces(String id, Condition.Pattern pattern) {
    List<Rule> rules = byId.get(id);
    return rules != null && rules.get(0).kind() == kind(pattern);
  }

  private static RuleKind kind(Condition.Pattern pattern) {
    return pattern.fact() == ValueType.TAG ? RuleKind.TAG : RuleKind.INDICATOR;
  }
}
