package org.jobverdict.rules.forms;

import java.util.Collection;
import java.util.List;
import org.jobverdict.rules.syntax.Rule;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes a rule as JSON. */
final class FormOutput {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private FormOutput() {}

  static ObjectNode of(Reading reading) {
    Rule rule = reading.rule();
    String tooFree = reading.tooFree();
    ObjectNode all =
        NODES
            .objectNode()
            .put("name", rule.name())
            .put("id", rule.id())
            .put("kind", rule.kind().word())
            .put("file", rule.file())
            .put("line", rule.line())
            .put("overrides", rule.overrides());
    ObjectNode own = NODES.objectNode();
    for (Field field : Field.of(rule)) {
      if (field.common()) {
        all.set(field.key, of(field, reading.form()));
      } else if (tooFree == null || field.annotation()) {
        own.set(field.key, of(field, reading.form()));
      }
    }
    all.set("form", tooFree == null ? own : NODES.nullNode());
    all.put("tooFree", tooFree);
    all.set("annotations", tooFree == null ? NODES.nullNode() : own);
    return all.put("drl", reading.outline().whole().in(reading.file()));
  }

  static JsonNode of(Field field, Form form) {
    Object value = form.get(field);
    boolean list = !field.annotation() && field != Field.METRIC && field != Field.REDUCTION;
    return json(value == null && list ? List.of() : value);
  }

  private static JsonNode json(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      ArrayNode array = NODES.arrayNode();
      items.forEach(item -> array.add(json(item)));
      return array;
    } else if (value instanceof Item.Comparison test) {
      ObjectNode node = NODES.objectNode();
      if (test.metric() != null) {
        node.put("metric", test.metric());
      }
      node.put(test.attribute() ? "attribute" : "field", test.field())
          .put("operator", test.operator())
          .set("value", json(test.value()));
      return test.not() ? node.put("not", true) : node;
    } else if (value instanceof Item.Levels levels) {
      ObjectNode node = NODES.objectNode().put("id", levels.id());
      node.set("min", json(levels.min()));
      node.set("max", json(levels.max()));
      return levels.not() ? node.put("not", true) : node;
    } else if (value instanceof Double number) {
      return number(number);
    } else if (value instanceof Boolean truth) {
      return NODES.booleanNode(truth);
    }
    return value == null ? NODES.nullNode() : NODES.stringNode(value.toString());
  }

  /** The node that a parser would make of it, so that an unchanged value is seen to be equal. */
  private static JsonNode number(double number) {
    if (number == (int) number) {
      return NODES.numberNode((int) number);
    }
    return number == Math.rint(number) && Math.abs(number) < 1e15
        ? NODES.numberNode((long) number)
        : NODES.numberNode(number);
  }
}
