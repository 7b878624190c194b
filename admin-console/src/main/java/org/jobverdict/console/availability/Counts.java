package org.jobverdict.console.availability;

import java.time.Instant;
import org.jobverdict.console.frame.Words;
import org.jspecify.annotations.Nullable;

/** Nodes by group of states at one time. */
public record Counts(
    Instant at,
    @Nullable String partition,
    int nodes,
    int allocated,
    int idle,
    int down,
    int other,
    int unobserved,
    int unavailable) {

  public boolean observed() {
    return unobserved < nodes;
  }

  /** One of its counts, which is not known if no node was observed. */
  public String shown(int count) {
    return observed() ? Words.number(count) : Words.UNKNOWN;
  }

  /** One of its counts as a share of all nodes. */
  public String share(int count) {
    return observed() ? Words.percent(100.0 * count / nodes) : "";
  }
}
