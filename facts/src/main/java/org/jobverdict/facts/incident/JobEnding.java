package org.jobverdict.facts.incident;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The end of a job that had started.
 *
 * @param nodes empty where they are not known
 * @param launchError whether its verdict has a conclusion of the category {@code launch-error}
 */
public record JobEnding(
    String id,
    @Nullable String user,
    @Nullable String partition,
    List<String> nodes,
    Instant end,
    @Nullable String state,
    boolean launchError) {
  private static final Set<String> FAILED =
      Set.of("FAILED", "OUT_OF_MEMORY", "NODE_FAIL", "BOOT_FAIL");

  public JobEnding {
    nodes = List.copyOf(nodes);
  }

  /** A launch error is a failure, whatever the state. */
  public boolean failed() {
    return launchError || (state != null && FAILED.contains(state));
  }
}
