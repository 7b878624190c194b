package org.jobverdict.facts.job;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An incident that shared time and nodes with a job. It is a fact for rules, which see neither its
 * id nor its period, and a part of the verdict.
 *
 * @param to null while it is open
 * @param runShare the share of the run that it covers, from 0 to 1
 * @param nodeShare the share of the job's nodes that it covers
 * @param coversEnd whether the job ended during it
 */
public record Incident(
    long id,
    String reason,
    String group,
    String severity,
    String title,
    Instant from,
    @Nullable Instant to,
    double runShare,
    double nodeShare,
    boolean coversEnd,
    boolean wholeCluster) {
  public static final String MODE_CHANGE = "mode-change";
  public static final String MAINTENANCE = "maintenance";
  public static final List<String> GROUPS = List.of("emergency", MODE_CHANGE, MAINTENANCE);
  public static final List<String> SEVERITIES = List.of("info", "warning", "critical");

  /** The reasons that every site has. Administrators may add others. */
  public static final List<String> REASONS =
      List.of(
          "outdoor-heat",
          "cooling-failure",
          "power-limit",
          "general-emergency",
          "interconnect-degraded",
          "mass-node-failure",
          "login-node-trouble",
          "scheduler-trouble",
          "file-system-failure",
          "large-job-window",
          "priority-project",
          "new-hardware",
          "lowered-limits",
          "interconnect-restricted",
          "benchmarking",
          "education",
          "software-trial",
          "system-software-update",
          "file-system-change",
          "support-system-update",
          "disk-work",
          "network-work",
          "power-work",
          "cooling-work",
          "node-replacement",
          "machine-room-work");

  /** The one that covers most of the run comes first. */
  public static final Comparator<Incident> BY_WEIGHT =
      Comparator.comparingDouble(Incident::runShare)
          .reversed()
          .thenComparing(Incident::from)
          .thenComparingLong(Incident::id);
}
