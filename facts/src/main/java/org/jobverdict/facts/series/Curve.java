package org.jobverdict.facts.series;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A quantity over the slots of a grid. The figures of a slot without seconds mean nothing. */
final class Curve {
  final double[] mean;
  final double[] low;
  final double[] high;
  final double[] seconds;
  double average;

  /** Whether most points of the series that it was made of cannot be true. */
  boolean nonsense;

  Curve(Grid grid) {
    this(grid.slots());
  }

  private Curve(int slots) {
    mean = new double[slots];
    low = new double[slots];
    high = new double[slots];
    seconds = new double[slots];
  }

  /** The part of a series that lies in the grid and is believable. */
  static Curve of(Series series, Grid grid) {
    Curve curve = new Curve(grid);
    Arrays.fill(curve.low, Double.POSITIVE_INFINITY);
    Arrays.fill(curve.high, Double.NEGATIVE_INFINITY);
    Kind.Range range = Kind.range(series.key().name());
    double total = 0;
    int unbelieved = 0;
    int believed = 0;
    for (int i = 0; i < series.size(); i++) {
      long end = Math.min(grid.to(), series.until(i));
      long at = Math.max(grid.from(), series.second(i));
      if (at >= end || foreign(series, i, grid)) {
        continue;
      }
      if (!range.holds(series.min(i), series.mean(i), series.max(i))) {
        unbelieved++;
        continue;
      }
      believed++;
      double mean = range.clamp(series.mean(i));
      while (at < end) {
        int slot = grid.slot(at);
        double length = (double) (Math.min(end, grid.end(slot)) - at);
        curve.mean[slot] += length * mean;
        curve.seconds[slot] += length;
        curve.low[slot] = Math.min(curve.low[slot], range.clamp(series.min(i)));
        curve.high[slot] = Math.max(curve.high[slot], range.clamp(series.max(i)));
        total += length * mean;
        at = grid.end(slot);
      }
    }
    for (int slot = 0; slot < curve.mean.length; slot++) {
      curve.mean[slot] = curve.has(slot) ? curve.mean[slot] / curve.seconds[slot] : 0;
    }
    curve.average = total / curve.covered();
    curve.nonsense = unbelieved > believed;
    return curve;
  }

  /** A node's sample from before the span, or its digest of time after it, shows another job. */
  static boolean foreign(Series series, int i, Grid grid) {
    return series.key().job().isEmpty()
        && (series.second(i) < grid.from()
            || (series.until(i) > grid.to() && series.min(i) < series.max(i)));
  }

  boolean has(int slot) {
    return seconds[slot] > 0;
  }

  double covered() {
    return Arrays.stream(seconds).sum();
  }

  /** The slots that were measured. */
  IntStream slots() {
    return IntStream.range(0, mean.length).filter(this::has);
  }

  double min() {
    double min = average;
    for (int slot = 0; slot < low.length; slot++) {
      min = has(slot) ? Math.min(min, low[slot]) : min;
    }
    return min;
  }

  double max() {
    double max = average;
    for (int slot = 0; slot < high.length; slot++) {
      max = has(slot) ? Math.max(max, high[slot]) : max;
    }
    return max;
  }

  Curve times(double factor) {
    return map(value -> value * factor);
  }

  /** The function must keep the order of values. */
  Curve map(DoubleUnaryOperator function) {
    Curve mapped = new Curve(mean.length);
    Arrays.setAll(mapped.mean, slot -> function.applyAsDouble(mean[slot]));
    Arrays.setAll(mapped.low, slot -> function.applyAsDouble(low[slot]));
    Arrays.setAll(mapped.high, slot -> function.applyAsDouble(high[slot]));
    Arrays.setAll(mapped.seconds, slot -> seconds[slot]);
    mapped.average = function.applyAsDouble(average);
    return mapped;
  }

  /** Adds a curve that must be there throughout: a slot is covered only where both are. */
  void add(Curve other) {
    for (int slot = 0; slot < mean.length; slot++) {
      mean[slot] += other.mean[slot];
      low[slot] += other.low[slot];
      high[slot] += other.high[slot];
      seconds[slot] = Math.min(seconds[slot], other.seconds[slot]);
    }
    average += other.average;
  }

  /** The same with each gap holding the figures before it, so that it makes no dip in a sum. */
  Curve bridged() {
    Curve bridged = times(1);
    int last = 0;
    while (!has(last)) {
      last++;
    }
    for (int slot = 0; slot < mean.length; slot++) {
      last = has(slot) ? slot : last;
      bridged.mean[slot] = mean[last];
      bridged.low[slot] = low[last];
      bridged.high[slot] = high[last];
    }
    return bridged;
  }
}
