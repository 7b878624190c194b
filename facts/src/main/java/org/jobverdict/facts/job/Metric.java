package org.jobverdict.facts.job;

import java.util.List;

/**
 * One measurement of one job, reduced over its run. A missing metric is an absent fact, so {@code
 * avg} is always known; any other reduction is NaN where the source does not give it.
 *
 * @param avgMin the time average of the lowest node, as {@code avgMax} is of the highest
 * @param atMost whether {@code avg} is only an upper bound, which can prove low use but not high
 * @param source one of {@link #SOURCES}
 * @param coverage the share of the run that was measured, from 0 to 1
 */
public record Metric(
    String name,
    double avg,
    double min,
    double max,
    double avgMin,
    double avgMax,
    boolean atMost,
    String source,
    double coverage) {

  public static final String ACCOUNTING = "accounting";
  public static final String SUMMARY = "summary";
  public static final String SERIES = "series";

  /** From the least trusted to the most. */
  public static final List<String> SOURCES = List.of(ACCOUNTING, SUMMARY, SERIES);

  public Metric {
    if (!Double.isFinite(avg)) {
      throw new IllegalArgumentException("metric " + name + " has no average");
    }
    if (!SOURCES.contains(source)) {
      throw new IllegalArgumentException("source must be one of " + SOURCES);
    }
    if (!(coverage >= 0 && coverage <= 1)) {
      throw new IllegalArgumentException("coverage must be between 0 and 1");
    }
    min = finite(min);
    max = finite(max);
    avgMin = finite(avgMin);
    avgMax = finite(avgMax);
  }

  /** A division by zero, as on a node without cores, tells nothing. */
  private static double finite(double figure) {
    return Double.isFinite(figure) ? figure : Double.NaN;
  }

  /** An average over the whole run. */
  public static Metric average(String name, double avg, String source) {
    return new Metric(name, avg, Double.NaN, Double.NaN, Double.NaN, Double.NaN, false, source, 1);
  }

  /** A peak, which bounds the average from above. */
  public static Metric peak(String name, double max, String source) {
    return new Metric(name, max, Double.NaN, max, Double.NaN, Double.NaN, true, source, 1);
  }

  /** A metric that is by definition a peak, and so no bound. */
  public static Metric exactPeak(String name, double max, String source) {
    return new Metric(name, max, Double.NaN, max, Double.NaN, Double.NaN, false, source, 1);
  }

  public Metric withNodeRange(double lowest, double highest) {
    return new Metric(name, avg, min, max, lowest, highest, atMost, source, coverage);
  }

  /** The same figure, known only to be an upper bound. */
  public Metric asBound() {
    return new Metric(name, avg, min, max, avgMin, avgMax, true, source, coverage);
  }

  public Metric withCoverage(double share) {
    return new Metric(name, avg, min, max, avgMin, avgMax, atMost, source, share);
  }

  /** Another metric worked out from this one, and as trustworthy. */
  Metric derive(String otherName, double value, boolean bound) {
    return new Metric(
        otherName, value, Double.NaN, Double.NaN, Double.NaN, Double.NaN, bound, source, coverage);
  }
}
