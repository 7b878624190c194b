package org.jobverdict.rules.cluster;

import java.time.Duration;
import java.util.Arrays;
import org.jobverdict.facts.incident.JobEnding;

/** When the jobs of one node, partition or cluster ended, and how many of them failed. */
final class Endings {
  /** The time before a window from which the usual share of failures is taken. */
  static final Duration BASELINE = Duration.ofDays(1);

  /** Fewer say nothing about what is usual. */
  private static final int LEAST_FOR_A_SHARE = 20;

  private long[] times = new long[4];
  private int[] failedBefore = new int[5];
  private int size;

  /** In order of time. */
  void add(JobEnding ending) {
    if (size == times.length) {
      times = Arrays.copyOf(times, size * 2);
      failedBefore = Arrays.copyOf(failedBefore, size * 2 + 1);
    }
    times[size] = ending.end().toEpochMilli();
    failedBefore[size + 1] = failedBefore[size] + (ending.failed() ? 1 : 0);
    size++;
  }

  /** Both ends count. */
  int within(long from, long to) {
    return before(to + 1) - before(from);
  }

  double usualFailureShare(long windowStart) {
    int first = before(windowStart - BASELINE.toMillis());
    int last = before(windowStart);
    return last - first < LEAST_FOR_A_SHARE
        ? Double.NaN
        : (double) (failedBefore[last] - failedBefore[first]) / (last - first);
  }

  /** Arrays.binarySearch would find any one of several equal times. */
  private int before(long time) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (times[middle] < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
