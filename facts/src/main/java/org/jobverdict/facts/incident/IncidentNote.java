package org.jobverdict.facts.incident;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A confirmed incident.
 *
 * @param to null while it is open
 * @param nodes empty for the whole cluster
 */
public record IncidentNote(
    long id,
    String reason,
    String group,
    String severity,
    String title,
    Instant from,
    @Nullable Instant to,
    List<String> nodes) {
  public IncidentNote {
    nodes = List.copyOf(nodes);
  }
}
