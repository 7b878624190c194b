package org.jobverdict.rules.forms;

import static org.jobverdict.facts.text.BadRecordException.quote;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;
import org.jobverdict.rules.verdict.Conclusion;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the value of one field from JSON. What the language forbids is left to its parser. */
final class FormInput {
  static final int MAX_TEXT = 10_000;
  static final int MAX_ITEMS = 200;

  private FormInput() {}

  static Object read(Field field, JsonNode node) {
    String path = field.key;
    return switch (field) {
      case TITLE, DESCRIPTION, ICON -> text(path, node).strip().replaceAll("\\s+", " ");
      case ADVICE -> text(path, node).replace("\r\n", "\n").replace('\r', '\n');
      case BOUND -> oneOf(path, node, List.of("lower", "upper"));
      case KIND -> oneOf(path, node, List.of("problem", "advice"));
      case CATEGORY -> oneOf(path, node, Conclusion.CATEGORIES);
      case REDUCTION -> oneOf(path, node, Reading.REDUCTIONS);
      case LOW, HIGH, PRIORITY -> number(path, node);
      case DISABLED -> truth(path, node);
      case METRIC -> word(path, node);
      case CONDITIONS -> list(path, node, FormInput::comparison);
      case INDICATORS -> list(path, node, FormInput::levels);
      case OTHER_CONDITIONS -> list(path, node, FormInput::text);
      case CLUSTERS, PARTITIONS, KEYWORDS, WHOLE_WORDS, REQUIRED_TAGS, FORBIDDEN_TAGS ->
          list(path, node, FormInput::word);
    };
  }

  static String oneOf(String path, JsonNode node, Collection<String> words) {
    String word = text(path, node);
    if (!words.contains(word)) {
      throw new InvalidFormException(path, "it cannot be " + quote(word) + "." + hint(word, words));
    }
    return word;
  }

  static String hint(String word, Collection<String> words) {
    return Spelling.suggestionOrAll(word, words, "Choose from");
  }

  static String text(String path, JsonNode node) {
    if (!node.isString()) {
      throw new InvalidFormException(path, "give a text.");
    }
    if (node.asString().length() > MAX_TEXT) {
      throw new InvalidFormException(path, "give at most " + MAX_TEXT + " characters.");
    }
    return node.asString();
  }

  private static Item.Comparison comparison(String path, JsonNode node) {
    keys(path, node, List.of("metric", "field", "attribute", "operator", "value", "not"));
    String metric = node.hasNonNull("metric") ? word(path + ".metric", node.get("metric")) : null;
    boolean attribute = node.hasNonNull("attribute");
    if (attribute && (metric != null || node.hasNonNull("field"))) {
      throw new InvalidFormException(path + ".attribute", "it goes without a metric or a field.");
    }
    FactField field = attribute ? null : field(path + ".field", node.path("field"), metric);
    ValueType type = field == null ? ValueType.TEXT : field.type();
    String operator =
        node.hasNonNull("operator")
            ? oneOf(path + ".operator", node.get("operator"), operators(type))
            : "==";
    BiFunction<String, JsonNode, Object> one =
        switch (type) {
          case BOOLEAN -> FormInput::truth;
          case NUMBER -> FormInput::number;
          default -> FormInput::text;
        };
    Object value =
        operator.equals("in") || operator.equals("not in")
            ? list(path + ".value", node.path("value"), one)
            : one.apply(path + ".value", node.path("value"));
    if (value.equals(List.of())) {
      throw new InvalidFormException(path + ".value", "give at least one value.");
    }
    String subject =
        field == null ? word(path + ".attribute", node.get("attribute")) : field.name();
    return new Item.Comparison(metric, attribute, subject, operator, value, not(path, node));
  }

  private static FactField field(String path, JsonNode node, @Nullable String metric) {
    List<FactField> fields =
        FactField.of(metric == null ? ValueType.JOB : ValueType.METRIC).stream()
            .filter(field -> !field.key())
            .toList();
    List<String> names = fields.stream().map(FactField::name).toList();
    boolean absent = node.isMissingNode() || node.isNull();
    return fields.get(names.indexOf(metric != null && absent ? "avg" : oneOf(path, node, names)));
  }

  private static List<String> operators(ValueType type) {
    List<String> ordering = List.of("<", "<=", ">", ">=");
    return Shapes.OPERATORS.stream()
        .map(Operator::symbol)
        .filter(
            symbol ->
                switch (type) {
                  case BOOLEAN -> symbol.equals("==");
                  case NUMBER -> !symbol.endsWith("contains") && !symbol.endsWith("matches");
                  default -> !ordering.contains(symbol);
                })
        .toList();
  }

  private static Item.Levels levels(String path, JsonNode node) {
    keys(path, node, List.of("id", "min", "max", "not"));
    Double min = level(path, node, "min");
    Double max = level(path, node, "max");
    if (min != null && max != null && min > max) {
      throw new InvalidFormException(path + ".max", "it must not be under min.");
    }
    return new Item.Levels(word(path + ".id", node.path("id")), min, max, not(path, node));
  }

  private static @Nullable Double level(String path, JsonNode node, String key) {
    Double level = node.hasNonNull(key) ? number(path + "." + key, node.get(key)) : null;
    if (level != null && (level < 0 || level > 1)) {
      throw new InvalidFormException(path + "." + key, "a level lies between 0 and 1.");
    }
    return level;
  }

  private static boolean not(String path, JsonNode node) {
    return node.hasNonNull("not") && truth(path + ".not", node.get("not"));
  }

  private static void keys(String path, JsonNode node, List<String> known) {
    if (!node.isObject()) {
      throw new InvalidFormException(path, "give an object with " + String.join(", ", known) + ".");
    }
    for (String key : node.propertyNames()) {
      if (!known.contains(key)) {
        throw new InvalidFormException(path, "it has no " + quote(key) + "." + hint(key, known));
      }
    }
  }

  private static <T> List<T> list(
      String path, JsonNode node, BiFunction<String, JsonNode, T> item) {
    if (!node.isArray() || node.size() > MAX_ITEMS) {
      throw new InvalidFormException(path, "give a list of at most " + MAX_ITEMS + " items.");
    }
    List<T> items = new ArrayList<>();
    for (JsonNode each : node) {
      items.add(item.apply(path + "[" + items.size() + "]", each));
    }
    return items;
  }

  private static String word(String path, JsonNode node) {
    String word = text(path, node);
    if (word.isEmpty()) {
      throw new InvalidFormException(path, "it cannot be empty.");
    }
    return word;
  }

  private static Double number(String path, JsonNode node) {
    double number = node.isNumber() ? node.numberValue().doubleValue() : Double.NaN;
    if (!Double.isFinite(number)) {
      throw new InvalidFormException(path, "give a number, without quotes or a unit.");
    }
    return Literals.unsigned(number);
  }

  private static Boolean truth(String path, JsonNode node) {
    if (!node.isBoolean()) {
      throw new InvalidFormException(path, "give true or false.");
    }
    return node.booleanValue();
  }
}
