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

  /** Each rate stands at the first of its two readings. A gap in the readings stays a gap. */
  public static Series of(Series readings, double scale) {
    Series.Builder rates = Series.builder(readings.key(), readings.stepSeconds());
    for (int i = 0; i + 1 < readings.size(); i++) {
      long seconds = readings.second(i + 1) - readings.second(i);
      rates.add(
          readings.second(i),
          scale * between((double) seconds, readings.mean(i), readings.mean(i + 1)));
    }
    return rates.build();
  }
}
