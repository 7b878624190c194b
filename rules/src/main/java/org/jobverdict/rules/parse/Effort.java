package org.jobverdict.rules.parse;

/**
 * Bounds the work of parsing a whole set. It is counted and not timed, so a set that compiled once
 * compiles on any machine. A unit is about a microsecond.
 */
final class Effort {
  private static final double MAX_UNITS = 10_000_000;
  private static final double UNITS_PER_SIGN = 20;
  private static final double STEPS_PER_UNIT = 50;

  /** The parser of expressions reads what stands in parentheses up to three times over. */
  private static final double GROWTH_PER_LEVEL = 3;

  private double units;

  /** Counts a text whose parentheses balance, before it is parsed. */
  void addSigns(String mask) {
    int depth = 0;
    for (int at = 0; at < mask.length(); at++) {
      char c = mask.charAt(at);
      depth += "([{".indexOf(c) >= 0 ? 1 : 0;
      if (!Character.isJavaIdentifierPart(c) && !Character.isWhitespace(c) && c != '"') {
        units += UNITS_PER_SIGN + Math.pow(GROWTH_PER_LEVEL, depth);
      }
      depth -= ")]}".indexOf(c) >= 0 ? 1 : 0;
    }
  }

  /** Counts the steps that the DRL parser took. */
  void addSteps(long steps) {
    units += (double) steps / STEPS_PER_UNIT;
  }

  boolean exhausted() {
    return units > MAX_UNITS;
  }
}
