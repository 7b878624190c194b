package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Explanation.RuleResult;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Compares what one case expects with what the rules found. */
final class Expectations {
  static final List<String> KEYS =
      List.of(
          "name",
          "job",
          "matches",
          "level",
          "advice",
          "adviceHas",
          "outcome",
          "conclusion",
          "found",
          "notFound",
          "missing");

  /** So that a level may be written with two decimals. */
  private static final double LEVEL_TOLERANCE = 0.005;

  private final String ruleName;
  private final String ruleId;
  private final Set<String> ids;
  private final Explanation explanation;
  private final Supplier<Explanation> withConditions;
  private final Verdict verdict;
  private final List<String> failures = new ArrayList<>();

  /** The ids are those of the whole rule set. */
  Expectations(String ruleName, String ruleId, Set<String> ids, TestJob job, Judge judge) {
    this.ruleName = ruleName;
    this.ruleId = ruleId;
    this.ids = ids;
    explanation = job.outline(judge);
    withConditions = () -> job.explain(judge);
    verdict = explanation.verdict();
  }

  /** A sentence for each expectation that is not met. */
  List<String> check(JsonNode body) {
    if (body.propertyNames().stream().allMatch(key -> key.equals("name") || key.equals("job"))) {
      failures.add("the case expects nothing. Add \"matches: true\" or \"matches: false\".");
    }
    for (Map.Entry<String, JsonNode> entry : body.properties()) {
      check(entry.getKey(), entry.getValue());
    }
    if (!body.has("missing")) {
      verdict
          .failures()
          .forEach(each -> failures.add("rule \"" + each.rule() + "\" failed: " + each.message()));
    }
    return List.copyOf(failures);
  }

  /** New values for the expectations that are not met. A rule's failure is never accepted. */
  Map<String, @Nullable Object> corrections(JsonNode body) {
    if (!verdict.failures().isEmpty()
        && !body.path("missing").toString().contains(Verdict.RULE_ERROR)) {
      return Map.of();
    }
    List<String> unmet = new ArrayList<>();
    for (String key : KEYS.stream().filter(body::has).toList()) {
      int before = failures.size();
      check(key, body.path(key));
      if (failures.size() > before) {
        unmet.add(key);
      }
    }
    return new Corrections(ruleName, ruleId, explanation).of(body, unmet, ids);
  }

  private void check(String key, JsonNode expected) {
    switch (key) {
      case "name", "job" -> {}
      case "matches" -> matches(expected);
      case "level" -> level(expected);
      case "advice" -> advice(expected);
      case "adviceHas" -> texts(key, expected).forEach(this::adviceHas);
      case "outcome" -> same(key, expected, verdict.outcome().word());
      case "conclusion" ->
          same(key, expected, verdict.conclusion() == null ? null : verdict.conclusion().id());
      case "found", "notFound" ->
          texts(key, expected).forEach(id -> found(id, key.equals("found")));
      case "missing" -> {
        List<String> names = texts(key, expected);
        if (!new TreeSet<>(names).equals(new TreeSet<>(verdict.missing()))) {
          failures.add("expected missing " + names + ", but it is " + verdict.missing() + ".");
        }
      }
      default -> failures.add("unknown key \"" + key + "\"." + Spelling.suggestion(key, KEYS));
    }
  }

  private void matches(JsonNode expected) {
    RuleResult result = result(ruleId);
    boolean inForce = result != null && result.name().equals(ruleName);
    boolean matched = inForce && result != null && result.matched();
    if (!expected.isBoolean()) {
      failures.add("\"matches\" is true or false.");
    } else if (matched && !expected.booleanValue()) {
      failures.add("expected no match, but the rule matched.");
    } else if (!matched && expected.booleanValue()) {
      failures.add("expected a match, but " + (inForce ? whyNot(result) : whyNotInForce(result)));
    }
  }

  private void level(JsonNode expected) {
    Indicator indicator =
        verdict.indicators().stream().filter(i -> i.id().equals(ruleId)).findAny().orElse(null);
    if (!expected.isNumber()) {
      failures.add("\"level\" is a number.");
    } else if (indicator == null) {
      failures.add("expected level " + expected + ", but the rule raised no indicator.");
    } else if (!(Math.abs(indicator.level() - expected.doubleValue()) <= LEVEL_TOLERANCE)) {
      failures.add("expected level " + expected + ", but it is " + indicator.level() + ".");
    }
  }

  private void advice(JsonNode expected) {
    String advice = advice();
    if (!expected.isString()) {
      failures.add("\"advice\" is text.");
    } else if (advice == null || !advice.equals(expected.stringValue().strip())) {
      failures.add("expected the advice " + expected + ", but " + describe(advice));
    }
  }

  private @Nullable String advice() {
    return verdict.adviceOf(ruleId);
  }

  private void adviceHas(String fragment) {
    String advice = advice();
    if (advice == null || !advice.contains(fragment)) {
      failures.add("expected advice with \"" + fragment + "\", but " + describe(advice));
    }
  }

  private static String describe(@Nullable String advice) {
    return advice == null ? "the rule gave none." : "it is \"" + advice.replace("\n", "\\n") + "\"";
  }

  private void same(String key, JsonNode expected, @Nullable String actual) {
    if (!expected.isString() && !expected.isNull()) {
      failures.add("\"" + key + "\" is one word.");
    } else if (!Objects.equals(expected.isNull() ? null : expected.stringValue(), actual)) {
      String shown = actual == null ? "null" : '"' + actual + '"';
      failures.add("expected the " + key + " " + expected + ", but it is " + shown + ".");
    }
  }

  private void found(String id, boolean wanted) {
    RuleResult result = result(id);
    boolean found = result != null && result.matched();
    if (!ids.contains(id)) {
      failures.add("there is no rule \"" + id + "\"." + Spelling.suggestion(id, ids));
    } else if (found && !wanted) {
      failures.add("expected not to find \"" + id + "\", but it matched.");
    } else if (!found && wanted) {
      failures.add("expected to find \"" + id + "\", but " + whyNot(result));
    }
  }

  private @Nullable RuleResult result(String id) {
    return explanation.rules().stream().filter(r -> r.id().equals(id)).findAny().orElse(null);
  }

  private String whyNotInForce(@Nullable RuleResult result) {
    return result != null && !result.name().equals(ruleId)
        ? "\"" + result.name() + "\" stands in for this job."
        : "the override does not select this job.";
  }

  private String whyNot(@Nullable RuleResult result) {
    if (result == null) {
      return "it is disabled.";
    }
    return withConditions.get().rules().stream()
        .filter(rule -> rule.id().equals(result.id()))
        .flatMap(rule -> rule.conditions().stream())
        .filter(condition -> !condition.held())
        .map(condition -> condition.text() + " does not hold: " + condition.reason() + ".")
        .findFirst()
        .orElse("it failed: " + result.failure() + ".");
  }

  private List<String> texts(String key, JsonNode list) {
    if (list.isString()) {
      return List.of(list.stringValue());
    }
    if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isString)) {
      failures.add("\"" + key + "\" is a list of texts, as in [a, b].");
      return List.of();
    }
    if (list.isEmpty() && !key.equals("missing")) {
      failures.add("\"" + key + "\" is empty, so it expects nothing.");
    }
    return list.valueStream().map(JsonNode::stringValue).toList();
  }
}
