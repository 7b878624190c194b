package org.jobverdict.rules.forms;

import static org.jobverdict.facts.text.BadRecordException.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleKind;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The body of an edit. A field may stand at the top or inside {@code form}, so that both a rule as
 * it was read and a bare {@code {"high": 50}} will do.
 */
final class Request {
  private static final Set<String> IGNORED = Set.of("id", "line", "drl", "tooFree");
  private static final Set<String> FIXED = Set.of("name", "file", "overrides");
  private static final List<String> KINDS =
      List.of("indicator", "tag", "conclusion", "excuse", "suggestion", "problem", "advice");

  private final Map<String, JsonNode> fields = new LinkedHashMap<>();
  private final Map<String, String> fixed = new LinkedHashMap<>();

  Request(JsonNode body) {
    for (Map.Entry<String, JsonNode> entry : entries("body", body)) {
      String key = entry.getKey();
      JsonNode value = entry.getValue();
      if (key.equals("form") || key.equals("annotations")) {
        if (!value.isNull()) {
          entries(key, value).forEach(inner -> add(inner.getKey(), inner.getValue()));
        }
      } else if (key.equals("kind")) {
        readKind(value);
      } else if (FIXED.contains(key)) {
        if (!value.isNull()) {
          fixed.put(key, FormInput.text(key, value));
        }
      } else if (!IGNORED.contains(key)) {
        add(key, value);
      }
    }
  }

  /** The name, file, kind or overridden rule, if given. Only a new rule can choose those. */
  @Nullable String fixed(String key) {
    return fixed.get(key);
  }

  /** The clusters and partitions alone. */
  Form selection() {
    Form form = new Form();
    for (Field field : List.of(Field.CLUSTERS, Field.PARTITIONS)) {
      JsonNode node = fields.get(field.key);
      form = node == null || node.isNull() ? form : form.with(field, FormInput.read(field, node));
    }
    return form;
  }

  /**
   * The form that a rule should have afterwards.
   *
   * @param whole whether a field that is left out goes back to its default
   */
  Form wanted(Reading reading, Form defaults, boolean whole) {
    Rule rule = reading.rule();
    checkKeys(rule);
    Form wanted = reading.form();
    for (Field field : Field.of(rule)) {
      JsonNode node = fields.get(field.key);
      String textOnly = textOnly(field, reading);
      if (node == null
          ? !whole || textOnly != null
          : node.equals(FormOutput.of(field, reading.form()))) {
        continue;
      }
      wanted =
          wanted.with(
              field,
              node == null || node.isNull() ? defaults.get(field) : FormInput.read(field, node));
      if (textOnly != null && !Objects.equals(wanted.get(field), reading.form().get(field))) {
        throw new InvalidFormException(field.key, textOnly);
      }
    }
    if (rule.kind() == RuleKind.CONCLUSION) {
      Object category = wanted.get(Field.CATEGORY);
      wanted =
          wanted.with(
              Field.CATEGORY,
              "advice".equals(wanted.get(Field.KIND))
                  ? null
                  : category != null ? category : defaults.get(Field.CATEGORY));
    }
    return wanted;
  }

  /** Why the field cannot be changed; null if it can. */
  private static @Nullable String textOnly(Field field, Reading reading) {
    if (field == Field.OTHER_CONDITIONS) {
      return "these can be changed only in the rule's text.";
    }
    if (field.selection()) {
      return reading.rule().overrides() == null
          ? "only an override has these. Make one under the rule's /overrides."
          : null;
    }
    return field.annotation() || reading.tooFree() == null
        ? null
        : "this can be changed only in the rule's text. " + reading.tooFree();
  }

  private void checkKeys(Rule rule) {
    Map<String, String> actual =
        Map.of(
            "name", rule.name(),
            "file", rule.file(),
            "kind", rule.kind().word(),
            "overrides", Objects.requireNonNullElse(rule.overrides(), ""));
    fixed.forEach(
        (key, value) -> {
          String present = actual.getOrDefault(key, "");
          if (!value.equals(present)) {
            throw new InvalidFormException(
                key,
                "it is "
                    + (present.isEmpty() ? "null" : quote(present))
                    + ", and a form cannot change that.");
          }
        });
    List<String> known = new ArrayList<>();
    Field.of(rule).forEach(field -> known.add(field.key));
    for (String key : fields.keySet()) {
      if (!known.contains(key)) {
        throw new InvalidFormException(
            key.matches("\\w{1,40}") ? key : quote(key),
            "this " + rule.kind().word() + " has no such field." + FormInput.hint(key, known));
      }
    }
  }

  /** At the top it is the kind of rule, but the kinds of conclusion are understood there too. */
  private void readKind(JsonNode value) {
    String kind = FormInput.oneOf("kind", value, KINDS);
    if (kind.equals("problem") || kind.equals("advice")) {
      add("kind", value);
      kind = RuleKind.CONCLUSION.word();
    }
    fixed.put("kind", kind);
  }

  private void add(String key, JsonNode value) {
    JsonNode earlier = fields.put(key, value);
    if (earlier != null && !earlier.equals(value)) {
      throw new InvalidFormException(
          key.matches("\\w{1,40}") ? key : quote(key), "it is given twice, with different values.");
    }
  }

  private static Set<Map.Entry<String, JsonNode>> entries(String path, JsonNode node) {
    if (!node.isObject()) {
      throw new InvalidFormException(path, "give an object, such as {\"high\": 50}.");
    }
    return node.properties();
  }
}
