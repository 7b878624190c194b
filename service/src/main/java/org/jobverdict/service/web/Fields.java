package org.jobverdict.service.web;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The members of a JSON body. Each fault is a 422 that names its member, also as {@code field}. */
public record Fields(JsonNode body) {
  public static final int MAX_TITLE = 200;

  public Fields {
    if (!body.isObject()) {
      throw Refusal.badRequest("The body must be a JSON object; see /swagger-ui.html.");
    }
  }

  public static Refusal bad(String field, String complaint) {
    return Refusal.unprocessable(field + ": " + complaint).with("field", field);
  }

  public static Refusal bad(String field, String value, String complaint) {
    return bad(field, BadRecordException.quote(value) + " " + complaint);
  }

  /** Other keys may only repeat what is stored, so that an answer can be edited and sent back. */
  public void allow(List<String> keys, JsonNode stored) {
    allow(keys, stored, Map.of());
  }

  /** {@code routes} names, for a key that is not edited here, what changes it. */
  public void allow(List<String> keys, JsonNode stored, Map<String, String> routes) {
    for (String key : body.propertyNames()) {
      if (keys.contains(key)) {
        continue;
      }
      if (!stored.has(key)) {
        throw Refusal.badRequest(
            "The body has the unknown key %s; the keys are %s.%s"
                .formatted(
                    BadRecordException.quote(key),
                    String.join(", ", keys),
                    Spelling.suggestion(key, keys)));
      }
      if (!body.get(key).toString().equals(stored.get(key).toString())) {
        throw bad(
            key,
            routes.containsKey(key)
                ? "is changed by the routes " + routes.get(key) + "."
                : "cannot be edited, and is no longer or never was what the body says.");
      }
    }
  }

  /** Null if it is absent, null or blank. */
  public @Nullable String optional(String field, int maxLength) {
    JsonNode value = body.path(field);
    if (value.isMissingNode() || value.isNull()) {
      return null;
    }
    if (!value.isString() && !value.isIntegralNumber()) {
      throw bad(field, "must be a text.");
    }
    String text = value.asString().strip();
    if (text.length() > maxLength) {
      throw bad(field, "is longer than " + maxLength + " characters.");
    }
    return text.isEmpty() ? null : text;
  }

  /** One line of text. */
  public String required(String field) {
    String text = optional(field, MAX_TITLE);
    if (text == null) {
      throw bad(field, "is missing.");
    }
    if (text.codePoints()
        .anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
      throw bad(field, "must be one line, without control characters.");
    }
    return text;
  }

  /** The word that it spells, in any letter case. */
  public String oneOf(String field, Collection<String> words) {
    String text = required(field);
    return words.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> bad(field, text, "is not one of " + String.join(", ", words) + "."));
  }
}
