package org.jobverdict.rules.parse;

/** Why a piece of a rule is not allowed. Whoever catches it knows the line. */
final class Refusal extends Exception {

  Refusal(String message) {
    super(message, null, false, false);
  }

  /** For a piece that fails only because of an error that has been reported. */
  static Refusal alreadyReported() {
    return new Refusal("");
  }
}
