package org.jobverdict.service.stats;

import java.util.Map;
import java.util.Objects;
import org.jobverdict.service.web.Query;

/**
 * What jobs are grouped by.
 *
 * @param word as the parameter {@code by} gave it
 * @param expression SQL on the table of jobs, with {@code values} for its parameters
 */
record Grouping(String word, String expression, Map<String, String> values) {
  static final String PARAMETER = "by";

  private static final String ATTRIBUTE = "attribute:";

  static Grouping of(Query query) {
    String word = Objects.requireNonNullElse(query.text(PARAMETER), "user");
    if (word.startsWith(ATTRIBUTE) && !word.equals(ATTRIBUTE)) {
      return new Grouping(
          word, "job.attributes ->> :key", Map.of("key", word.substring(ATTRIBUTE.length())));
    }
    String column =
        switch (word) {
          case "user" -> "user_name";
          case "account", "partition", "application", "conclusion" -> word;
          default ->
              throw Query.bad(
                  PARAMETER,
                  word,
                  "is not user, account, partition, application, conclusion, or attribute: and a name, as in attribute:project");
        };
    return new Grouping(word, "job." + column, Map.of());
  }
}
