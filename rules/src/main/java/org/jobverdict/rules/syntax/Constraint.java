package org.jobverdict.rules.syntax;

import org.jspecify.annotations.Nullable;

/**
 * What stands between two commas of a pattern: a binding, a test, or both, as in {@code $v : avg >
 * 5}.
 *
 * @param text as written, on one line
 */
public record Constraint(
    String text, int line, @Nullable Binding binding, @Nullable Expression test) {

  /** Gives a value a name for the rest of the rule. */
  public record Binding(String variable, Expression value) {}
}
