package org.jobverdict.rules.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How often each name occurs in a sliding window. */
final class Tally {
  private final Map<String, Integer> counts = new HashMap<>();
  private long total;
  private long squares;

  /** The step is 1 or -1. An unknown name counts for nothing. */
  void add(@Nullable String name, int step) {
    if (name == null) {
      return;
    }
    long now =
        Objects.requireNonNullElse(
            counts.merge(name, step, (a, b) -> a + b == 0 ? null : a + b), 0);
    total += step;
    squares += now * now - (now - step) * (now - step);
  }

  int distinct() {
    return counts.size();
  }

  /**
   * The inverse Simpson index: the number of names, if all occur equally often, and near 1 if one
   * dominates.
   */
  double spread() {
    return total == 0 ? 0 : (double) total * (double) total / (double) squares;
  }
}
