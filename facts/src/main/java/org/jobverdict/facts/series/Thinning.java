package org.jobverdict.facts.series;

/** Fewer points for a chart. Each keeps the lowest and highest of those it replaces. */
public final class Thinning {
  private Thinning() {}

  /** At most that many points, evenly spaced; a stretch without data stays without. */
  public static Series of(Series series, int points) {
    if (points < 1) {
      throw new IllegalArgumentException("a series cannot be thinned to " + points + " points");
    }
    if (series.size() <= points) {
      return series;
    }
    long first = series.second(0);
    long width = (series.second(series.size() - 1) - first) / points + 1;
    Series.Builder thin = Series.builder(series.key(), (int) Math.min(width, Integer.MAX_VALUE));
    int i = 0;
    while (i < series.size()) {
      long start = first + (series.second(i) - first) / width * width;
      double sum = 0;
      double seconds = 0;
      double min = Double.POSITIVE_INFINITY;
      double max = Double.NEGATIVE_INFINITY;
      for (; i < series.size() && series.second(i) < start + width; i++) {
        double weight = (double) (series.until(i) - series.second(i));
        sum += weight * series.mean(i);
        seconds += weight;
        min = Math.min(min, series.min(i));
        max = Math.max(max, series.max(i));
      }
      thin.add(start, sum / seconds, min, max);
    }
    return thin.build();
  }
}
