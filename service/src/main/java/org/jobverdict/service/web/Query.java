package org.jobverdict.service.web;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.util.MultiValueMap;

/** A request's query parameters. A misspelt filter is refused, since ignoring it would mislead. */
public final class Query {
  private static final int MAX_VALUES = 100;

  private final MultiValueMap<String, String> parameters;

  private Query(MultiValueMap<String, String> parameters) {
    this.parameters = parameters;
  }

  /** Each argument holds one or more names, separated by blanks. */
  public static Query of(ServerHttpRequest request, String... known) {
    Set<String> names = new TreeSet<>(List.of(String.join(" ", known).split(" ", -1)));
    names.remove("");
    for (String name : request.getQueryParams().keySet()) {
      if (!names.contains(name)) {
        String suggestion = Spelling.suggestion(name, names);
        throw Refusal.badRequest(
            "There is no parameter "
                + BadRecordException.quote(name)
                + " here."
                + (suggestion.isEmpty() && !names.isEmpty()
                    ? " There are: " + String.join(", ", names) + "."
                    : suggestion));
      }
    }
    return new Query(request.getQueryParams());
  }

  /** The refusal of one parameter's value. */
  public static Refusal bad(String name, String value, String complaint) {
    return Refusal.badRequest(
        name + ": " + BadRecordException.quote(value) + " " + complaint + ".");
  }

  /** Null if it is absent or empty. */
  public @Nullable String text(String name) {
    List<String> values = all(name);
    if (values.size() > 1) {
      throw Refusal.badRequest(name + " may be given only once.");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** An empty text if it is absent, which is how queries are told "any". */
  public String textOrEmpty(String name) {
    return Objects.requireNonNullElse(text(name), "");
  }

  /** The values that are not empty. */
  public List<String> all(String name) {
    List<String> values = parameters.getOrDefault(name, List.of());
    if (values.size() > MAX_VALUES) {
      throw Refusal.badRequest(name + " may be given at most " + MAX_VALUES + " times.");
    }
    return values.stream().filter(value -> value != null && !value.isEmpty()).toList();
  }

  public int whole(String name, int fallback, int min, int max) {
    String text = text(name);
    if (text == null) {
      return fallback;
    }
    if (!text.matches("\\d{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
      throw bad(name, text, "is not a whole number from " + min + " to " + max);
    }
    return Integer.parseInt(text);
  }

  /** One of the words, in any letter case; the first of them if the parameter is absent. */
  public String choice(String name, String... words) {
    String text = text(name);
    return text == null ? words[0] : oneOf(name, text, List.of(words));
  }

  /** Like {@link #choice}, but an empty text if the parameter is absent. */
  public String choiceOrEmpty(String name, String... words) {
    return text(name) == null ? "" : choice(name, words);
  }

  /** The word that the value spells, in any letter case. */
  public static String oneOf(String name, String value, List<String> words) {
    return words.stream()
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> bad(name, value, "is not one of " + String.join(", ", words)));
  }
}
