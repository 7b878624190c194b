package org.jobverdict.rules;

import java.util.Comparator;

/**
 * A fault in a rule file, or a warning about one.
 *
 * @param file relative to the rules folder; empty for the rule set as a whole
 * @param line from 1; 0 for the whole file
 */
public record RuleError(String file, int line, String message) {

  static final Comparator<RuleError> BY_PLACE =
      Comparator.comparing(RuleError::file)
          .thenComparingInt(RuleError::line)
          .thenComparing(RuleError::message);

  /** {@code file:line: message}, less the parts that do not apply. */
  @Override
  public String toString() {
    if (file.isEmpty()) {
      return message;
    }
    return file + (line > 0 ? ":" + line : "") + ": " + message;
  }
}
