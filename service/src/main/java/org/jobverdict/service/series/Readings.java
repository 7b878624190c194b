package org.jobverdict.service.series;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;

/**
 * The numbers reported for one series, added in any order and any number of times. Of two at one
 * second the greater stays, so that order does not matter. Not thread-safe.
 */
public final class Readings {
  /** Readings further apart say nothing of the time between them. */
  public static final int MAX_GAP_SECONDS = 360;

  /** Takes a gauge or rate, and the second at which it begins to hold. */
  public interface Sink {
    void add(long second, double figure);
  }

  private final ValueKind kind;
  private long[] seconds = new long[1];
  private double[] values = new double[1];
  private int size;
  private boolean sorted = true;

  public Readings(ValueKind kind) {
    this.kind = kind;
  }

  public ValueKind kind() {
    return kind;
  }

  public void add(long second, double value) {
    if (size == seconds.length) {
      seconds = Arrays.copyOf(seconds, 4 * size);
      values = Arrays.copyOf(values, 4 * size);
    }
    sorted &= size == 0 || seconds[size - 1] < second;
    seconds[size] = second;
    values[size++] = value;
  }

  /** In the order of time. */
  public long[] seconds() {
    sort();
    return Arrays.copyOf(seconds, size);
  }

  public double[] values() {
    sort();
    return Arrays.copyOf(values, size);
  }

  /** Gives the gauges or rates that begin between two seconds, both included, in order. */
  public void figures(long from, long to, Sink sink) {
    sort();
    for (int i = 0; i < size && seconds[i] <= to; i++) {
      double figure = kind == ValueKind.GAUGE ? values[i] : Double.NaN;
      if (i + 1 < size && seconds[i + 1] - seconds[i] <= MAX_GAP_SECONDS) {
        figure = kind.between(seconds[i + 1] - seconds[i], values[i], values[i + 1]);
      }
      if (seconds[i] >= from && !Double.isNaN(figure)) {
        sink.add(seconds[i], figure);
      }
    }
  }

  /** The {@link #figures} as a series, which may be empty. */
  public Series series(SeriesKey key, long from, long to) {
    Series.Builder series = Series.builder(key, usualStep(seconds()));
    figures(from, to, series::add);
    return series.build();
  }

  /** The median distance between sorted times, gaps left out; 1 if nothing tells. */
  public static int usualStep(long[] seconds) {
    long[] steps =
        IntStream.range(1, seconds.length)
            .mapToLong(i -> seconds[i] - seconds[i - 1])
            .filter(step -> step <= MAX_GAP_SECONDS)
            .sorted()
            .toArray();
    // Of two, the longer: a task's last interval is cut short by its end.
    return steps.length == 0 ? 1 : (int) steps[steps.length / 2];
  }

  private void sort() {
    if (sorted) {
      return;
    }
    long[] times = seconds;
    double[] numbers = values;
    Integer[] order = IntStream.range(0, size).boxed().toArray(Integer[]::new);
    Arrays.sort(order, Comparator.comparingLong(i -> times[i]));
    seconds = new long[size];
    values = new double[size];
    size = 0;
    for (int i : order) {
      if (size > 0 && seconds[size - 1] == times[i]) {
        values[size - 1] = Math.max(values[size - 1], numbers[i]);
      } else {
        seconds[size] = times[i];
        values[size++] = numbers[i];
      }
    }
    sorted = true;
  }
}
