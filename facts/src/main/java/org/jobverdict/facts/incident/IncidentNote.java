package org.jobverdict.facts.incident;

import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.job.Incident;
import org.jspecify.annotations.Nullable;

/**
 * A confirmed incident.
 *
 * @param to null while it is open
 * @param nodes empty for the whole cluster
 * @param rule the one that suggested it; null if a person recorded it
 */
public record IncidentNote(
    long id,
    String reason,
    String group,
    String severity,
    String title,
    Instant from,
    @Nullable Instant to,
    List<String> nodes,
    @Nullable String rule) {
  private static final String LOGIN_TROUBLE = "login-node-trouble";

  /** Slurm's own reason for a node that it lost. */
  private static final String LOST = "Not responding";

  public IncidentNote {
    nodes = List.copyOf(nodes);
  }

  /** One that a person recorded. */
  public IncidentNote(
      long id,
      String reason,
      String group,
      String severity,
      String title,
      Instant from,
      @Nullable Instant to,
      List<String> nodes) {
    this(id, reason, group, severity, title, from, to, nodes, null);
  }

  public boolean changesMode() {
    return group.equals(Incident.MODE_CHANGE);
  }

  /** Whether it explains trouble on any node. A term of teaching or a slow login node does not. */
  public boolean reachesEveryNode() {
    return nodes.isEmpty() && !changesMode() && !reason.equals(LOGIN_TROUBLE);
  }

  /**
   * Whether a node with this reason was set aside by someone, which a change of mode may explain.
   */
  public static boolean deliberate(@Nullable String nodeReason) {
    return nodeReason != null && !nodeReason.startsWith(LOST);
  }
}
