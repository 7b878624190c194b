package org.jobverdict.rules;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The rules cannot be used. The message has one line for each error. */
public final class InvalidRulesException extends Exception {
  private final List<RuleError> errors;

  InvalidRulesException(List<RuleError> errors) {
    this.errors = errors.stream().distinct().sorted(RuleError.BY_PLACE).toList();
  }

  /** Every error found, by file and line. */
  public List<RuleError> errors() {
    return errors;
  }

  @Override
  public String getMessage() {
    return errors.stream().map(RuleError::toString).collect(joining("\n"));
  }
}
