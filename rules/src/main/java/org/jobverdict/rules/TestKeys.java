package org.jobverdict.rules;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.facts.text.Times;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One mapping of a test case. A fault is an IllegalArgumentException that names the key. */
final class TestKeys {
  /** The day of a time that gives none. */
  private static final LocalDate DAY = LocalDate.of(2000, 1, 2);

  private final String owner;
  private final JsonNode node;

  TestKeys(String owner, JsonNode node, String keys) {
    this.owner = owner;
    this.node = node;
    List<String> known = List.of(keys.split(" ", -1));
    if (!node.isObject()) {
      throw new IllegalArgumentException(owner + " takes the keys " + String.join(", ", known));
    }
    for (String key : node.propertyNames()) {
      if (!known.contains(key)) {
        throw fault(key, "is not a known key." + Spelling.suggestion(key, known));
      }
    }
  }

  /** The mappings of a list, which may be absent. */
  static List<TestKeys> list(JsonNode parent, String name, String keys) {
    JsonNode list = parent.path(name);
    if (parent.hasNonNull(name) && !list.isArray()) {
      throw new IllegalArgumentException(name + " is a list");
    }
    return list.valueStream().map(each -> new TestKeys(name, each, keys)).toList();
  }

  @Nullable String text(String key) {
    if (!node.hasNonNull(key)) {
      return null;
    }
    if (!node.path(key).isValueNode()) {
      throw fault(key, "is one value");
    }
    return node.path(key).asString();
  }

  String text(String key, String otherwise) {
    return Objects.requireNonNullElse(text(key), otherwise);
  }

  String required(String key) {
    String text = text(key);
    if (text == null) {
      throw fault(key, "is missing");
    }
    return text;
  }

  String choice(String key, List<String> words, @Nullable String otherwise) {
    String word = otherwise == null ? required(key) : text(key, otherwise);
    if (!words.contains(word)) {
      throw fault(key, "is one of " + String.join(", ", words));
    }
    return word;
  }

  boolean flag(String key, boolean otherwise) {
    return Boolean.parseBoolean(choice(key, List.of("true", "false"), "" + otherwise));
  }

  int count(String key, int otherwise) {
    if (node.hasNonNull(key) && !(node.path(key).isInt() && node.path(key).intValue() >= 0)) {
      throw fault(key, "is a whole number from 0");
    }
    return node.hasNonNull(key) ? node.path(key).intValue() : otherwise;
  }

  @Nullable Double number(String key) {
    if (node.hasNonNull(key) && !node.path(key).isNumber()) {
      throw fault(key, "is a number");
    }
    return node.hasNonNull(key) ? node.path(key).doubleValue() : null;
  }

  /** Empty if the key is absent. */
  List<String> hosts(String key) {
    String list = text(key);
    try {
      return list == null ? List.of() : HostList.expand(list);
    } catch (IllegalArgumentException e) {
      throw fault(key, String.valueOf(e.getMessage()));
    }
  }

  Instant time(String key) {
    String text = required(key);
    try {
      Instant time =
          text.contains("T")
              ? OffsetDateTime.parse(text).toInstant()
              : DAY.atTime(LocalTime.parse(text)).toInstant(ZoneOffset.UTC);
      if (time.getEpochSecond() >= 0 && time.getEpochSecond() <= Times.LATEST_SECOND) {
        return time;
      }
    } catch (DateTimeException e) {
      throw fault(key, "is a time, as in 2026-03-02T10:00:00Z");
    }
    throw fault(key, "is out of range");
  }

  /** The key {@code to}, which must not lie before {@code from}; null if it is absent. */
  @Nullable Instant end() {
    Instant to = text("to") == null ? null : time("to");
    if (to != null && to.isBefore(time("from"))) {
      throw fault("to", "lies before from");
    }
    return to;
  }

  IllegalArgumentException fault(String key, String complaint) {
    return new IllegalArgumentException(owner + ": " + key + " " + complaint);
  }
}
