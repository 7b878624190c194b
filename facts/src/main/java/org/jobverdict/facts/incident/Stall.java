package org.jobverdict.facts.incident;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch in which a running job did no work. */
public record Stall(
    String id,
    @Nullable String user,
    @Nullable String partition,
    List<String> nodes,
    Instant from,
    Instant to) {
  public Stall {
    nodes = List.copyOf(nodes);
  }
}
