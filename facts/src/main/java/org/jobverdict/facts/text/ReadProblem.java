package org.jobverdict.facts.text;

/**
 * Something in an input that its owner should know of. Reading goes on.
 *
 * @param line counted from 1; 0 for the input as a whole
 */
public record ReadProblem(String source, long line, Severity severity, String message) {

  /** An error means that something was left out; a warning, that nothing was. */
  public enum Severity {
    ERROR,
    WARNING
  }

  @Override
  public String toString() {
    return source + (line > 0 ? ":" + line : "") + ": " + message;
  }
}
