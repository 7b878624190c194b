package org.jobverdict.rules.change;

import static org.jobverdict.rules.syntax.RuleBook.SETTINGS;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Rule;

/** A rule without its layout and comments: each aspect by name. */
record Meaning(String kind, Map<String, Object> aspects) {

  private static final String NONE = "none";

  /** These are too long to quote, and the file's diff shows them. */
  private static final Set<String> ONLY_NAMED =
      Set.of("title", "description", "advice", "conditions", "value");

  /** By name, with the settings among the rules. */
  static Map<String, Meaning> of(RuleSet rules) {
    Map<String, Meaning> all = new HashMap<>();
    rules.rules().forEach(rule -> all.put(rule.name(), of(rule)));
    all.put(
        SETTINGS,
        new Meaning(SETTINGS, Map.of("minimumRunSeconds", number(rules.minimumRunSeconds()))));
    return all;
  }

  /** A phrase for each aspect that differs. */
  List<String> since(Meaning before) {
    Set<String> names = new LinkedHashSet<>(aspects.keySet());
    names.addAll(before.aspects.keySet());
    List<String> phrases = new ArrayList<>();
    for (String name : names) {
      Object was = before.aspects.getOrDefault(name, NONE);
      Object is = aspects.getOrDefault(name, NONE);
      if (!was.equals(is)) {
        phrases.add(ONLY_NAMED.contains(name) ? name : name + ": " + was + " -> " + is);
      }
    }
    return phrases;
  }

  private static Meaning of(Rule rule) {
    Map<String, Object> aspects = new LinkedHashMap<>();
    aspects.put("makes", rule.kind().word());
    aspects.put("disabled", rule.disabled());
    aspects.put("overrides", Objects.requireNonNullElse(rule.overrides(), NONE));
    if (rule.action() instanceof Action.Indicate indicate) {
      aspects.put("bound", indicate.upper() ? "upper" : "lower");
      aspects.put("low", number(indicate.low()));
      aspects.put("high", number(indicate.high()));
      aspects.put("value", indicate.value());
    } else if (rule.action() instanceof Action.Conclude conclude) {
      aspects.put("kind", conclude.problem() ? "problem" : "advice");
      aspects.put("priority", conclude.priority());
      aspects.put("category", Objects.requireNonNullElse(conclude.category(), NONE));
      aspects.put("advice", conclude.advice());
    } else if (rule.action() instanceof Action.Suggest suggest) {
      aspects.put("window", suggest.window());
      aspects.put("reason", suggest.reason());
      aspects.put("severity", suggest.severity());
      aspects.put("priority", suggest.priority());
    } else if (rule.action() instanceof Action.Excuse excuse) {
      aspects.put("priority", excuse.priority());
      aspects.put("advice", excuse.advice());
    }
    aspects.put("conditions", rule.conditions().stream().map(Meaning::of).toList());
    aspects.put("title", rule.title());
    aspects.put("description", rule.description());
    aspects.put("icon", rule.icon().isEmpty() ? NONE : rule.icon());
    aspects.put("file", rule.file());
    return new Meaning(rule.kind().word(), aspects);
  }

  /** The tree without the lines and texts that its nodes carry. */
  private static List<?> of(Condition condition) {
    if (condition instanceof Condition.Pattern pattern) {
      List<Object> parts = new ArrayList<>(List.of(pattern.fact(), "" + pattern.variable()));
      pattern
          .constraints()
          .forEach(
              constraint -> {
                parts.add(Objects.requireNonNullElse(constraint.binding(), NONE));
                parts.add(Objects.requireNonNullElse(constraint.test(), NONE));
              });
      return parts;
    }
    Condition.Group group = (Condition.Group) condition;
    return List.of(group.connective(), group.parts().stream().map(Meaning::of).toList());
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : NONE;
  }
}
