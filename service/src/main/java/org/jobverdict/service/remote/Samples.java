package org.jobverdict.service.remote;

import java.util.Arrays;

/** Readings as a server keeps them, in order of time. Not thread-safe. */
public final class Samples {
  private long[] millis = new long[16];
  private double[] values = new double[16];
  private int size;
  private final long skippedMillis;

  public Samples() {
    this(0);
  }

  /** For a pick of the readings, between two of which that much time may have been skipped. */
  public Samples(long skippedMillis) {
    this.skippedMillis = skippedMillis;
  }

  public long skippedMillis() {
    return skippedMillis;
  }

  /** One that is not later than the last is left out. */
  public void add(long at, double value) {
    if (size > 0 && at <= millis[size - 1]) {
      return;
    }
    if (size == millis.length) {
      millis = Arrays.copyOf(millis, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    millis[size] = at;
    values[size++] = value;
  }

  public int size() {
    return size;
  }

  public long millis(int i) {
    return millis[i];
  }

  public double value(int i) {
    return values[i];
  }

  /** NaN if nothing was read at just that instant. */
  public double valueAt(long at) {
    int i = Arrays.binarySearch(millis, 0, size, at);
    return i < 0 ? Double.NaN : values[i];
  }

  /** The usual distance between two readings, in milliseconds; 0 if there are not two. */
  long spacing() {
    if (size < 2) {
      return 0;
    }
    long[] distances = new long[size - 1];
    Arrays.setAll(distances, i -> millis[i + 1] - millis[i]);
    Arrays.sort(distances);
    return distances[(distances.length - 1) / 2];
  }
}
