package org.jobverdict.console.rules;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jobverdict.console.frame.Api;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.ValueType;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * What stands in a rule's form, stored or typed, and the API's body for it. Each column of a list
 * of rows is one repeated field, such as {@code test.value}. What is wrong is left for the API to
 * name.
 */
public final class Fields {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final List<String> TEXTS =
      List.of(
          "title",
          "description",
          "icon",
          "bound",
          "kind",
          "category",
          "advice",
          "metric",
          "reduction");
  private static final List<String> NUMBERS = List.of("low", "high", "priority");
  private static final List<String> LISTS =
      List.of("keywords", "wholeWords", "clusters", "partitions");
  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,2})?");

  /** No value may hold a double quote, so those can enclose one that has a comma. */
  private static final Pattern ITEM = Pattern.compile("\"([^\"]*)\"|[^,\\s][^,]*");

  private final MultiValueMap<String, String> values;

  /** One row of the list of comparisons, levels or tags. One past the end is blank. */
  public record Row(Fields fields, String list, int index) {
    public String get(String column) {
      List<String> cells = fields.values.getOrDefault(list + "." + column, List.of());
      return index < cells.size() && cells.get(index) != null ? cells.get(index) : "";
    }

    boolean not() {
      return get("sense").equals("unless");
    }
  }

  Fields(MultiValueMap<String, String> values) {
    this.values = values;
  }

  /** Of a new rule. */
  static Fields blank() {
    Fields fields = new Fields(new LinkedMultiValueMap<>());
    fields.add(
        "", "enabled", "on", "bound", "lower", "metric", "cpu", "reduction", "avg", "low", "0");
    fields.add("", "priority", "100", "category", "other");
    return fields;
  }

  static Fields of(Rule rule) {
    Fields fields = new Fields(new LinkedMultiValueMap<>());
    fields.add("", "title", rule.title(), "description", rule.description(), "icon", rule.icon());
    fields.add("", "clusters", joined(rule.clusters()), "partitions", joined(rule.partitions()));
    fields.add("", "enabled", rule.disabled() ? "" : "on");
    fields.add("", "category", rule.text("category").isEmpty() ? "other" : rule.text("category"));
    Stream.concat(TEXTS.stream(), NUMBERS.stream())
        .forEach(key -> fields.values.addIfAbsent(key, rule.text(key)));
    LISTS.forEach(key -> fields.values.addIfAbsent(key, joined(rule.texts(key))));
    for (JsonNode test : rule.get("conditions")) {
      JsonNode value = test.path("value");
      boolean attribute = test.has("attribute");
      String fact = test.has("metric") ? "metric." : "job.";
      fields.add("test.", "sense", sense(test), "operator", test.path("operator").asString());
      fields.add(
          "test.", "subject", attribute ? "attribute" : fact + test.path("field").asString());
      fields.add("test.", "name", Rule.plain(test.path(attribute ? "attribute" : "metric")));
      fields.add(
          "test.",
          "value",
          value.isArray()
              ? joined(value.valueStream().map(Rule::plain).toList())
              : Rule.plain(value));
    }
    for (JsonNode range : rule.get("indicators")) {
      fields.add("level.", "sense", sense(range), "id", range.path("id").asString());
      fields.add(
          "level.", "min", Rule.plain(range.path("min")), "max", Rule.plain(range.path("max")));
    }
    rule.texts("requiredTags").forEach(id -> fields.add("tag.", "sense", "if", "id", id));
    rule.texts("forbiddenTags").forEach(id -> fields.add("tag.", "sense", "unless", "id", id));
    return fields;
  }

  Fields with(String key, String value) {
    MultiValueMap<String, String> copy = new LinkedMultiValueMap<>(values);
    copy.set(key, value);
    return new Fields(copy);
  }

  public String get(String key) {
    String value = values.getFirst(key);
    return value == null ? "" : value.replace("\r\n", "\n");
  }

  public List<Row> rows(String list) {
    return IntStream.range(0, values.getOrDefault(list + ".sense", List.of()).size())
        .mapToObj(index -> new Row(this, list, index))
        .toList();
  }

  public Row blankRow(String list) {
    return new Row(this, list, Integer.MAX_VALUE);
  }

  /** Those fields that the form has, in the API's terms. An empty one asks for its default. */
  ObjectNode json() {
    ObjectNode form = NODES.objectNode().put("disabled", get("enabled").isEmpty());
    for (String key : TEXTS) {
      if (values.containsKey(key)) {
        form.put(key, get(key).isBlank() ? null : get(key));
      }
    }
    NUMBERS.stream().filter(values::containsKey).forEach(key -> form.set(key, number(get(key))));
    LISTS.stream()
        .filter(values::containsKey)
        .forEach(key -> form.set(key, Api.JSON.valueToTree(items(get(key)))));
    ArrayNode tests = NODES.arrayNode();
    rows("test").forEach(row -> tests.add(comparison(row)));
    ArrayNode levels = NODES.arrayNode();
    for (Row row : rows("level")) {
      ObjectNode range = levels.addObject().put("id", row.get("id")).put("not", row.not());
      range.set("min", number(row.get("min")));
      range.set("max", number(row.get("max")));
    }
    form.set("conditions", tests);
    form.set("indicators", levels);
    ArrayNode required = form.putArray("requiredTags");
    ArrayNode forbidden = form.putArray("forbiddenTags");
    rows("tag").forEach(row -> (row.not() ? forbidden : required).add(row.get("id")));
    return form;
  }

  /** Only what was edited, so that the rest of the rule's text stays, and an override follows. */
  ObjectNode changesFrom(Fields before) {
    ObjectNode old = before.json();
    ObjectNode changes = json();
    changes.remove(
        changes.propertyNames().stream()
            .filter(key -> changes.get(key).equals(old.get(key)))
            .toList());
    return changes;
  }

  private static ObjectNode comparison(Row row) {
    String subject = row.get("subject");
    String field = subject.substring(subject.indexOf('.') + 1);
    boolean metric = subject.startsWith("metric.");
    ObjectNode test = NODES.objectNode().put("operator", row.get("operator")).put("not", row.not());
    if (subject.equals("attribute")) {
      test.put("attribute", row.get("name").strip());
    } else {
      test.put("field", field).put("metric", metric ? row.get("name").strip() : null);
    }
    FactField known = FactField.find(metric ? ValueType.METRIC : ValueType.JOB, field);
    ValueType type = known == null ? ValueType.TEXT : known.type();
    if (List.of("in", "not in").contains(row.get("operator"))) {
      ArrayNode list = test.putArray("value");
      items(row.get("value")).forEach(item -> list.add(value(type, item)));
    } else {
      test.set("value", value(type, row.get("value")));
    }
    return test;
  }

  private static JsonNode value(ValueType type, String text) {
    if (type == ValueType.BOOLEAN && text.strip().matches("(?i)true|false")) {
      return NODES.booleanNode(Boolean.parseBoolean(text.strip()));
    }
    return type == ValueType.NUMBER ? number(text) : NODES.stringNode(text);
  }

  private static JsonNode number(String text) {
    if (text.isBlank()) {
      return NODES.nullNode();
    }
    return NUMBER.matcher(text.strip()).matches()
        ? NODES.numberNode(Double.parseDouble(text.strip()))
        : NODES.stringNode(text);
  }

  static List<String> items(String text) {
    List<String> items = new ArrayList<>();
    ITEM.matcher(text)
        .results()
        .forEach(item -> items.add(item.group(1) != null ? item.group(1) : item.group().strip()));
    return items;
  }

  static String joined(List<String> items) {
    return items.stream()
        .map(item -> items(item).equals(List.of(item)) ? item : '"' + item + '"')
        .collect(joining(", "));
  }

  private static String sense(JsonNode condition) {
    return condition.has("not") ? "unless" : "if";
  }

  private void add(String prefix, String... keysAndValues) {
    for (int i = 0; i < keysAndValues.length; i += 2) {
      values.add(prefix + keysAndValues[i], keysAndValues[i + 1]);
    }
  }
}
