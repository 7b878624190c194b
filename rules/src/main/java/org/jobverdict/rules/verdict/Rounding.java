package org.jobverdict.rules.verdict;

/** Drops the digits that only show the limits of binary fractions. */
final class Rounding {
  private static final double[] SCALES = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

  private Rounding() {}

  static double to(double value, int decimals) {
    double scale = SCALES[decimals];
    return Math.abs(value) < 1e9 ? (double) Math.round(value * scale) / scale : Math.rint(value);
  }
}
