package org.jobverdict.service.incidents;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person says of an incident, and may edit.
 *
 * @param to null while it lasts
 * @param nodes empty for the whole cluster
 */
public record Particulars(
    String reason,
    String title,
    @Nullable String description,
    String severity,
    Instant from,
    @Nullable Instant to,
    List<String> nodes) {

  public Particulars {
    nodes = List.copyOf(nodes);
  }

  Particulars until(@Nullable Instant end) {
    return new Particulars(reason, title, description, severity, from, end, nodes);
  }
}
