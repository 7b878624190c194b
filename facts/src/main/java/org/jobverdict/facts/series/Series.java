package org.jobverdict.facts.series;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A gauge or a rate over time, in the unit of its name, sorted by time. A gap is an absent point.
 * Immutable.
 */
public final class Series {
  private static final int FIGURES = 3;

  private final SeriesKey key;
  private final int stepSeconds;
  private final long[] seconds;
  private final double[] figures;

  private Series(SeriesKey key, int stepSeconds, long[] seconds, double[] figures) {
    this.key = key;
    this.stepSeconds = stepSeconds;
    this.seconds = seconds;
    this.figures = figures;
  }

  /** The step is the usual distance between two points, from which a gap is told. */
  public static Builder builder(SeriesKey key, int stepSeconds) {
    return new Builder(key, Math.max(1, stepSeconds));
  }

  public SeriesKey key() {
    return key;
  }

  public int stepSeconds() {
    return stepSeconds;
  }

  public int size() {
    return seconds.length;
  }

  /** When the point begins, in seconds since 1970. */
  public long second(int i) {
    return seconds[i];
  }

  /** When it ends: at the next point, or after one step if that is over half a step late. */
  public long until(int i) {
    boolean followed =
        i + 1 < seconds.length && 2 * (seconds[i + 1] - seconds[i]) <= 3L * stepSeconds;
    return followed ? seconds[i + 1] : seconds[i] + stepSeconds;
  }

  public double mean(int i) {
    return figures[FIGURES * i];
  }

  public double min(int i) {
    return figures[FIGURES * i + 1];
  }

  public double max(int i) {
    return figures[FIGURES * i + 2];
  }

  @Override
  public String toString() {
    return key + " with " + size() + " points";
  }

  /**
   * Takes points in any order. One that is not finite is left out, and of two at one second the
   * later stays. Not thread-safe.
   */
  public static final class Builder {
    private final SeriesKey key;
    private final int stepSeconds;
    private long[] seconds = new long[16];
    private double[] figures = new double[FIGURES * 16];
    private int size;
    private boolean sorted = true;

    private Builder(SeriesKey key, int stepSeconds) {
      this.key = key;
      this.stepSeconds = stepSeconds;
    }

    public Builder add(long second, double value) {
      return add(second, value, value, value);
    }

    public Builder add(long second, double mean, double min, double max) {
      if (!Double.isFinite(mean) || !Double.isFinite(min) || !Double.isFinite(max)) {
        return this;
      }
      if (size == seconds.length) {
        seconds = Arrays.copyOf(seconds, 2 * size);
        figures = Arrays.copyOf(figures, 2 * FIGURES * size);
      }
      sorted &= size == 0 || seconds[size - 1] < second;
      seconds[size] = second;
      figures[FIGURES * size] = mean;
      figures[FIGURES * size + 1] = min;
      figures[FIGURES * size + 2] = max;
      size++;
      return this;
    }

    public Series build() {
      if (sorted) {
        return new Series(
            key, stepSeconds, Arrays.copyOf(seconds, size), Arrays.copyOf(figures, FIGURES * size));
      }
      Integer[] order = IntStream.range(0, size).boxed().toArray(Integer[]::new);
      Arrays.sort(order, Comparator.comparingLong(i -> seconds[i]));
      Builder ordered = new Builder(key, stepSeconds);
      for (int i = 0; i < size; i++) {
        if (i + 1 == size || seconds[order[i]] != seconds[order[i + 1]]) {
          int at = FIGURES * order[i];
          ordered.add(seconds[order[i]], figures[at], figures[at + 1], figures[at + 2]);
        }
      }
      return ordered.build();
    }
  }
}
