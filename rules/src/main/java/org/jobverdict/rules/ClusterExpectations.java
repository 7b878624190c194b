package org.jobverdict.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.rules.verdict.Suggestion;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Compares what one case of a cluster rule expects with what the rules suggested. */
final class ClusterExpectations {
  static final String KEYS = "name history matches suggestions nodes evidence";
  private static final List<String> EXPECTATIONS =
      List.of("matches", "suggestions", "nodes", "evidence");

  private final List<Suggestion> own;
  private final List<String> others;
  private final TestKeys keys;

  /** Throws IllegalArgumentException if the case is malformed. */
  ClusterExpectations(String rule, List<Suggestion> all, JsonNode body) {
    own = all.stream().filter(each -> each.rule().equals(rule)).toList();
    others =
        all.stream().map(Suggestion::rule).filter(each -> !each.equals(rule)).distinct().toList();
    keys = new TestKeys("the case", body, KEYS);
  }

  /** A sentence for each expectation that is not met. */
  List<String> check() {
    if (EXPECTATIONS.stream().allMatch(key -> keys.text(key) == null)) {
      return List.of("the case expects nothing. Add \"matches: true\" or \"matches: false\".");
    }
    String besides =
        others.isEmpty() ? "" : " Other rules suggested: " + String.join(", ", others) + ".";
    return corrections().entrySet().stream()
        .filter(each -> keys.text(each.getKey()) != null)
        .map(
            each ->
                "expected "
                    + each.getKey()
                    + ": "
                    + keys.text(each.getKey())
                    + ", but "
                    + (own.isEmpty()
                        ? "the rule suggested nothing."
                        : "it is "
                            + (Corrections.REMOVE.equals(each.getValue())
                                ? "none"
                                : each.getValue())
                            + ".")
                    + besides)
        .toList();
  }

  /** New values for the expectations that are not met. */
  Map<String, @Nullable Object> corrections() {
    List<String> nodes =
        own.stream().flatMap(each -> each.nodes().stream()).distinct().sorted().toList();
    String evidence =
        own.stream().map(each -> each.evidence().summary()).collect(Collectors.joining("; "));
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    if (keys.flag("matches", !own.isEmpty()) == own.isEmpty()) {
      values.put("matches", !own.isEmpty());
    }
    if (keys.count("suggestions", own.size()) != own.size()) {
      values.put("suggestions", own.size());
    }
    if (keys.text("nodes") != null && !Set.copyOf(keys.hosts("nodes")).equals(Set.copyOf(nodes))) {
      values.put("nodes", nodes.isEmpty() ? Corrections.REMOVE : String.join(",", nodes));
    }
    if (!keys.text("evidence", evidence).equals(evidence)) {
      values.put("evidence", own.isEmpty() ? Corrections.REMOVE : evidence);
    }
    if (values.containsValue(Corrections.REMOVE) && keys.text("matches") == null) {
      values.put("matches", !own.isEmpty());
    }
    return values;
  }
}
