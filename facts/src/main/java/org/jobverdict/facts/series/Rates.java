package org.jobverdict.facts.series;

/**
 * Counters to rates. An interval in which a counter fell has no rate: whether it was reset, wrapped
 * round or only stepped back cannot be told, and any guess would make a dip or a spike.
 */
public final class Rates {
  private Rates() {}

  /** Per second, between two readings; NaN across a reset, or unless the second one is later. */
  public static double between(double seconds, double earlier, double later) {
    return seconds > 0 && later >= earlier ? (later - earlier) / seconds : Double.NaN;
  }
}
