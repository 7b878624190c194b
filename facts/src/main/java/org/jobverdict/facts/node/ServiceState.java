package org.jobverdict.facts.node;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which a named service, such as a file system, kept one state and load.
 *
 * @param state one of {@link #STATES}
 * @param load in the unit that the site's monitoring chose
 * @param to the next change, or 2 hours after the last report
 */
public record ServiceState(
    String name, String state, @Nullable Double load, Instant from, Instant to) {
  /** From the best to the worst. */
  public static final List<String> STATES = List.of("ok", "unknown", "warning", "critical");
}
