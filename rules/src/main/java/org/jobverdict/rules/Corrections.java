package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a case must expect in order to pass. */
record Corrections(String ruleName, String ruleId, Explanation explanation) {
  /** Stands for the value of a key that has to go. */
  static final Object REMOVE = new Object();

  private static final List<String> ID_LISTS = List.of("found", "notFound");

  /** For a new case. If the rule is to do other than it does, the rest cannot be foreseen. */
  Map<String, @Nullable Object> fresh(@Nullable Boolean matches) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    values.put("matches", matches == null ? matched() : matches);
    if (matches == null || matches == matched()) {
      if (matched()) {
        values.put("level", now("level"));
      }
      values.put("outcome", now("outcome"));
      values.put("conclusion", now("conclusion"));
      if (!explanation.verdict().failures().isEmpty()) {
        values.put("missing", now("missing"));
      }
    }
    values.values().removeIf(REMOVE::equals);
    return values;
  }

  /** New values for the keys that are not met, and for those that must change with them. */
  Map<String, @Nullable Object> of(JsonNode body, List<String> unmet, Set<String> ids) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (String key : unmet) {
      if (ID_LISTS.contains(key)) {
        sortIds(body, ids, values);
      } else {
        values.put(key, now(key));
      }
    }
    if (values.containsValue(REMOVE) && !body.has("matches")) {
      values.put("matches", matched());
    }
    return values;
  }

  private @Nullable Object now(String key) {
    Verdict verdict = explanation.verdict();
    Stream<String> advice = Stream.ofNullable(verdict.adviceOf(ruleId));
    return switch (key) {
      case "matches" -> matched();
      case "level" ->
          orRemove(
              verdict.indicators().stream()
                  .filter(indicator -> indicator.id().equals(ruleId))
                  .map(indicator -> Math.rint(indicator.level() * 1000) / 1000));
      case "advice" -> orRemove(advice);
      case "adviceHas" -> orRemove(advice.map(List::of));
      case "outcome" -> verdict.outcome().word();
      case "conclusion" -> verdict.conclusion() == null ? null : verdict.conclusion().id();
      case "missing" -> verdict.missing();
      default -> throw new IllegalArgumentException(key + " is no expectation");
    };
  }

  /** Each id moves to the list in which it now belongs; that of a deleted rule goes. */
  private void sortIds(JsonNode body, Set<String> ids, Map<String, @Nullable Object> values) {
    for (String key : ID_LISTS) {
      List<String> belong = new ArrayList<>();
      ID_LISTS.forEach(list -> belong.addAll(texts(body.path(list))));
      belong.removeIf(id -> !ids.contains(id) || found(id) != key.equals("found"));
      if (!Set.copyOf(belong).equals(Set.copyOf(texts(body.path(key))))) {
        values.put(key, belong.isEmpty() ? REMOVE : belong.stream().distinct().toList());
      }
    }
  }

  private boolean matched() {
    return explanation.rules().stream().anyMatch(r -> r.name().equals(ruleName) && r.matched());
  }

  private boolean found(String id) {
    return explanation.rules().stream().anyMatch(r -> r.id().equals(id) && r.matched());
  }

  private static List<String> texts(JsonNode list) {
    return (list.isArray() ? list.valueStream() : Stream.of(list))
        .filter(JsonNode::isString)
        .map(JsonNode::stringValue)
        .toList();
  }

  private static Object orRemove(Stream<?> value) {
    return value.findAny().map(Object.class::cast).orElse(REMOVE);
  }
}
