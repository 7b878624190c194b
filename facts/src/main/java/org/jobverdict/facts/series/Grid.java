package org.jobverdict.facts.series;

import org.jobverdict.facts.job.JobFacts;

/**
 * A span cut into slots of equal width, the last perhaps shorter. Averages never depend on it; it
 * is what lines up the series of several nodes in time.
 */
record Grid(long from, long to, long width) {
  private static final int SLOTS_OF_ALL_NODES = 48_000;
  private static final int FEWEST_SLOTS = 48;
  private static final int MOST_SLOTS = 1440;

  static Grid of(long from, long to, int nodes) {
    int slots =
        Math.max(FEWEST_SLOTS, Math.min(MOST_SLOTS, SLOTS_OF_ALL_NODES / Math.max(1, nodes)));
    long seconds = Math.max(0, to - from);
    return new Grid(from, from + seconds, Math.max(1, (seconds + slots - 1) / slots));
  }

  long seconds() {
    return to - from;
  }

  /** Whether so many measured seconds are enough to judge by. */
  boolean coveredBy(double measured) {
    return measured >= JobFacts.LEAST_COVERAGE * seconds();
  }

  int slots() {
    return (int) ((seconds() + width - 1) / width);
  }

  int slot(long second) {
    return (int) ((second - from) / width);
  }

  long start(int slot) {
    return Math.min(to, from + slot * width);
  }

  long end(int slot) {
    return start(slot + 1);
  }
}
