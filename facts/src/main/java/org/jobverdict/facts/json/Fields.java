package org.jobverdict.facts.json;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.Spelling;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One JSON object. Keys match in any letter case; an unknown one is refused. */
public final class Fields {
  private final Map<String, JsonNode> values = new HashMap<>();

  Fields(JsonNode object, Set<String> keys) {
    for (Map.Entry<String, JsonNode> property : object(object).properties()) {
      String key =
          keys.contains(property.getKey()) ? property.getKey() : respelt(property.getKey(), keys);
      JsonNode value = property.getValue();
      if (!absent(value) && values.put(key, value) != null) {
        throw BadRecordException.about(key, "is given twice");
      }
    }
  }

  /** For another's format, whose further keys are passed over. */
  public static Fields among(JsonNode object, Set<String> keys) {
    ObjectNode known = Json.MAPPER.createObjectNode();
    for (Map.Entry<String, JsonNode> property : object(object).properties()) {
      if (keys.stream().anyMatch(plain(property.getKey())::equalsIgnoreCase)) {
        known.set(property.getKey(), property.getValue());
      }
    }
    return new Fields(known, keys);
  }

  /** The value read in the given way, or null if it is absent. A complaint names the key. */
  public <T> @Nullable T get(String key, Function<JsonNode, @Nullable T> reading) {
    JsonNode value = values.get(key);
    try {
      return value == null ? null : reading.apply(value);
    } catch (BadRecordException e) {
      throw e.in(key);
    }
  }

  public <T> T require(String key, Function<JsonNode, @Nullable T> reading) {
    T value = get(key, reading);
    if (value == null) {
      throw BadRecordException.about(key, "is missing");
    }
    return value;
  }

  public <T> List<T> list(String key, Function<JsonNode, T> reading) {
    List<T> items = get(key, value -> items(value, reading));
    return items == null ? List.of() : items;
  }

  static boolean absent(JsonNode value) {
    return value.isNull()
        || (value.isString() && value.asString().isBlank())
        || (value.isDouble() && Double.isNaN(value.numberValue().doubleValue()));
  }

  /** A lone value counts as a list of one. */
  static <T> List<T> items(JsonNode value, Function<JsonNode, T> reading) {
    List<T> items = new ArrayList<>();
    for (JsonNode item : value.isArray() ? value : List.of(value)) {
      items.add(reading.apply(item));
    }
    return items;
  }

  static JsonNode object(JsonNode value) {
    if (!value.isObject()) {
      throw BadRecordException.about(value.toString(), "is not a JSON object");
    }
    return value;
  }

  public static String text(JsonNode value) {
    if (!value.isValueNode() || value.isNull()) {
      throw BadRecordException.about(value.toString(), "is not a text");
    }
    return value.asString().strip();
  }

  /** Not negative, as no amount is. */
  static double number(JsonNode value) {
    return number(value, 0);
  }

  static double number(JsonNode value, double least) {
    try {
      double number = Double.parseDouble(text(value));
      if (Double.isFinite(number) && number >= least) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw BadRecordException.about(text(value), "is not a number");
    }
    throw BadRecordException.about(text(value), "is negative or too large");
  }

  public static int count(JsonNode value) {
    double number = number(value);
    if (number % 1 != 0 || number > Numbers.MAX_COUNT) {
      throw BadRecordException.about(text(value), "is not a whole number up to a billion");
    }
    return (int) number;
  }

  public static long seconds(JsonNode value) {
    return Math.round(number(value));
  }

  /** Bytes, or a size such as "16G". Zero says nothing. */
  static @Nullable Long bytes(JsonNode value) {
    double bytes = value.isNumber() ? number(value) : Numbers.size(text(value), 1);
    return bytes > 0 ? Math.round(bytes) : null;
  }

  static boolean flag(JsonNode value) {
    String word = text(value);
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw BadRecordException.about(word, "is neither true nor false");
    }
    return word.equalsIgnoreCase("true");
  }

  private static String plain(String key) {
    return key.strip().replace("_", "");
  }

  private static String respelt(String key, Set<String> keys) {
    return keys.stream()
        .filter(plain(key)::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                BadRecordException.about(
                    key, "is not a known key." + Spelling.suggestion(key, keys)));
  }
}
