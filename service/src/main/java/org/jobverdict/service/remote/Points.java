package org.jobverdict.service.remote;

import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;

/** One series being gathered: for each step, the mean over the time measured, and the extremes. */
final class Points {
  private final long fromMillis;
  private final long untilMillis;
  private final long stepMillis;
  private final double[] millis;
  private final double[] sums;
  private final double[] lows;
  private final double[] highs;

  Points(long fromMillis, long untilMillis, int stepSeconds) {
    this.fromMillis = fromMillis;
    this.untilMillis = untilMillis;
    this.stepMillis = stepSeconds * 1000L;
    int size = (int) ((untilMillis - fromMillis) / stepMillis) + 1;
    millis = new double[size];
    sums = new double[size];
    lows = new double[size];
    highs = new double[size];
  }

  /** A value that held from one instant until another. Time outside the period is cut off. */
  void add(long start, long end, double value) {
    long last = Math.min(end, untilMillis);
    long at = Math.max(start, fromMillis);
    while (at < last) {
      int i = (int) ((at - fromMillis) / stepMillis);
      long next = Math.min(last, fromMillis + (i + 1) * stepMillis);
      lows[i] = millis[i] == 0 ? value : Math.min(lows[i], value);
      highs[i] = millis[i] == 0 ? value : Math.max(highs[i], value);
      millis[i] += (double) (next - at);
      sums[i] += value * (double) (next - at);
      at = next;
    }
  }

  Series series(SeriesKey key) {
    Series.Builder series = Series.builder(key, (int) (stepMillis / 1000));
    for (int i = 0; i < millis.length; i++) {
      if (millis[i] > 0) {
        double mean = Math.max(lows[i], Math.min(highs[i], sums[i] / millis[i]));
        series.add((fromMillis + i * stepMillis) / 1000, mean, lows[i], highs[i]);
      }
    }
    return series.build();
  }
}
