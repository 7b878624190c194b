package org.jobverdict.service.series;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The numbers reported for one series, added in any order and any number of times. Of two at one
 * second the greater stays, so that order does not matter. Not thread-safe.
 */
final class Readings {
  /** Readings further apart say nothing of the time between them. */
  static final int MAX_GAP_SECONDS = 360;

  private final ValueKind kind;
  private long[] seconds = new long[1];
  private double[] values = new double[1];
  private int size;
  private boolean sorted = true;

  Readings(ValueKind kind) {
    this.kind = kind;
  }

  ValueKind kind() {
    return kind;
  }

  void add(long second, double value) {
    if (size == seconds.length) {
      seconds = Arrays.copyOf(seconds, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    sorted &= size == 0 || seconds[size - 1] < second;
    seconds[size] = second;
    values[size++] = value;
  }

  /** Leaves out repeats. Indexes follow the order of time until more is added. */
  int size() {
    sort();
    return size;
  }

  long second(int i) {
    return seconds[i];
  }

  double value(int i) {
    return values[i];
  }

  /** Of the readings from that second on, keeps the first, which ends the interval before it. */
  void endAt(long second) {
    sort();
    while (size > 1 && seconds[size - 2] >= second) {
      size--;
    }
  }

  /** What follows from each reading between two seconds, both included, and the one after it. */
  Figures figures(long from, long to) {
    int step = usualStep();
    Figures figures = new Figures(0);
    for (int i = 0; i < size && seconds[i] <= to; i++) {
      if (seconds[i] >= from) {
        addFigure(i, step, figures);
      }
    }
    return figures;
  }

  private void addFigure(int i, int step, Figures figures) {
    long distance = i + 1 < size ? seconds[i + 1] - seconds[i] : Long.MAX_VALUE;
    boolean followed = distance <= Math.min(MAX_GAP_SECONDS, 3 * step / 2);
    if (kind == ValueKind.GAUGE) {
      figures.add(seconds[i], followed ? (int) distance : step, values[i]);
    } else if (distance <= MAX_GAP_SECONDS) {
      // A counter spans the readings that were lost; a figure of one interval does not.
      int length = followed || kind == ValueKind.COUNTER ? (int) distance : step;
      figures.add(seconds[i + 1] - length, length, kind.between(length, values[i], values[i + 1]));
    }
  }

  private int usualStep() {
    return Figures.median(
        IntStream.range(1, size())
            .mapToLong(i -> seconds[i] - seconds[i - 1])
            .filter(step -> step <= MAX_GAP_SECONDS)
            .mapToInt(Math::toIntExact));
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
