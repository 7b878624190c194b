package org.jobverdict.service.stats;

import java.util.Map;
import java.util.Objects;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;

/**
 * What jobs are grouped by.
 *
 * @param word as the parameter {@code by} gave it
 * @param kind null for an attribute, for which no sums are stored
 */
record Grouping(String word, @Nullable Kind kind) {
  static final String PARAMETER = "by";

  private static final String ATTRIBUTE = "attribute:";

  static Grouping of(Query query) {
    String word = Objects.requireNonNullElse(query.text(PARAMETER), "user");
    if (word.startsWith(ATTRIBUTE) && !word.equals(ATTRIBUTE)) {
      return new Grouping(word, null);
    }
    for (Kind kind : Kind.values()) {
      if (kind.word().equals(word)) {
        return new Grouping(word, kind);
      }
    }
    throw Query.bad(
        PARAMETER,
        word,
        "is not user, account, partition, application, conclusion, or attribute: and a name, as in attribute:project");
  }

  /** SQL on the table of jobs, with {@link #values} for its parameters. */
  String expression() {
    return kind == null ? "job.attributes ->> :key" : "job." + kind.column();
  }

  Map<String, String> values() {
    return kind == null ? Map.of("key", word.substring(ATTRIBUTE.length())) : Map.of();
  }
}
