package org.jobverdict.facts.job;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The fact that one of a job's nodes became unavailable near the job's end.
 *
 * @param secondsAfterEnd negative if the node went first
 * @param reason as the scheduler gave it
 */
public record NodeDown(
    String node, double secondsAfterEnd, boolean maintenance, @Nullable String reason) {
  /** The nearest to the job's end comes first. */
  public static final Comparator<NodeDown> BY_NEARNESS =
      Comparator.comparingDouble((NodeDown down) -> Math.abs(down.secondsAfterEnd))
          .thenComparingDouble(NodeDown::secondsAfterEnd)
          .thenComparing(NodeDown::node);
}
