package org.jobverdict.rules.engine;

import com.google.re2j.Pattern;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A rule's regular expression. Most are asked about a partition or a GPU model, of which a cluster
 * has few, so it remembers its first answers. Thread-safe.
 */
final class Regex {
  private static final int MOST_ANSWERS = 64;
  private static final int LONGEST_TEXT = 32;

  private final Pattern pattern;
  private final Map<String, Boolean> answers = new ConcurrentHashMap<>();

  Regex(String expression) {
    pattern = Pattern.compile(expression);
  }

  boolean matches(String text) {
    if (text.length() > LONGEST_TEXT) {
      return pattern.matches(text);
    }
    Boolean answer = answers.get(text);
    if (answer == null) {
      answer = pattern.matches(text);
      if (answers.size() < MOST_ANSWERS) {
        answers.put(text, answer);
      }
    }
    return answer;
  }
}
