package org.jobverdict.service.authoring;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.advice.Placeholder;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.syntax.ValueType;

/**
 * The names that an editor can offer.
 *
 * @param indicators titles by id, as are {@code tags} and {@code problems}; without disabled rules
 */
record Vocabulary(
    Map<String, List<KnownField>> facts,
    List<String> metrics,
    List<String> placeholders,
    Map<String, String> indicators,
    Map<String, String> tags,
    Map<String, String> problems) {

  /** {@code values} is empty unless the field holds one of a few texts. */
  record KnownField(String name, String type, List<String> values) {}

  static Vocabulary of(List<Rule> rules) {
    Map<String, List<KnownField>> facts = new LinkedHashMap<>();
    Arrays.stream(ValueType.values())
        .filter(ValueType::fact)
        .forEach(fact -> facts.put(fact.label(), fields(fact)));
    return new Vocabulary(
        facts,
        MetricNames.KNOWN.stream().sorted().toList(),
        Placeholder.words(),
        titles(rules, rule -> rule.kind() == RuleKind.INDICATOR),
        titles(rules, rule -> rule.kind() == RuleKind.TAG),
        titles(rules, rule -> rule.action() instanceof Action.Conclude each && each.problem()));
  }

  private static List<KnownField> fields(ValueType fact) {
    return FactField.of(fact).stream()
        .map(field -> new KnownField(field.name(), field.type().label(), field.values()))
        .toList();
  }

  private static Map<String, String> titles(List<Rule> rules, Predicate<Rule> wanted) {
    Map<String, String> titles = new TreeMap<>();
    rules.stream()
        .filter(rule -> !rule.disabled() && rule.overrides() == null && wanted.test(rule))
        .forEach(rule -> titles.put(rule.id(), rule.title()));
    return titles;
  }
}
