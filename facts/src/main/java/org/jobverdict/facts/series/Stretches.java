package org.jobverdict.facts.series;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** The stretches of a span in which something held. A gap never counts, and a long one ends it. */
final class Stretches {
  /** A running job's newest figures are still on their way. */
  private static final long LAG_SECONDS = 600;

  /** A few lost samples do not make two stretches of one. */
  private static final long GAP_SECONDS = 300;

  /**
   * One of them.
   *
   * @param seconds how much of it was measured
   * @param afterOther whether the thing was measured not to hold at some time before it
   */
  record Stretch(long from, long to, double seconds, boolean afterOther) {}

  private final List<Stretch> all = new ArrayList<>();
  private final Grid grid;
  private long measuredUntil = Long.MIN_VALUE;

  Stretches(Grid grid, IntToDoubleFunction measured, IntPredicate holds) {
    this.grid = grid;
    boolean other = false;
    for (int slot = 0; slot < grid.slots(); slot++) {
      double seconds = measured.applyAsDouble(slot);
      if (seconds <= 0) {
        continue;
      }
      if (holds.test(slot)) {
        long from = grid.start(slot);
        if (!all.isEmpty() && last().to() == measuredUntil && from - measuredUntil <= GAP_SECONDS) {
          Stretch begun = all.remove(all.size() - 1);
          from = begun.from();
          seconds += begun.seconds();
        }
        all.add(new Stretch(from, grid.end(slot), seconds, other));
      } else {
        other = true;
      }
      measuredUntil = grid.end(slot);
    }
  }

  static Stretches below(Curve curve, double limit, Grid grid) {
    return new Stretches(grid, slot -> curve.seconds[slot], slot -> curve.mean[slot] < limit);
  }

  List<Stretch> all() {
    return all;
  }

  double longest() {
    return all.stream().mapToDouble(Stretch::seconds).max().orElse(0);
  }

  /** The seconds of the stretch that the span ends in; NaN if its end was not measured. */
  double atEnd() {
    if (measuredUntil < grid.to() - LAG_SECONDS) {
      return Double.NaN;
    }
    return !all.isEmpty() && last().to() == measuredUntil ? last().seconds() : 0;
  }

  private Stretch last() {
    return all.get(all.size() - 1);
  }
}
