package org.jobverdict.rules.verdict;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One trouble that a cluster rule found.
 *
 * @param rule the rule's id
 * @param from when its first event began
 * @param lastBegan when its last event began
 * @param to when its last event ended, or was last seen
 * @param ongoing whether one of its outages was not seen to end
 * @param nodes by name; empty for the whole cluster
 */
public record Suggestion(
    String rule,
    String reason,
    String severity,
    String title,
    Instant from,
    Instant lastBegan,
    Instant to,
    boolean ongoing,
    List<String> nodes,
    Evidence evidence) {
  public Suggestion {
    nodes = List.copyOf(nodes);
  }

  /**
   * What a person can check.
   *
   * @param summary the counts in words
   * @param users the owners of the failed and stalled jobs
   * @param samples the first few events
   */
  public record Evidence(
      String summary,
      int outages,
      int failedJobs,
      int stalledJobs,
      int users,
      List<Sample> samples) {
    public Evidence {
      samples = List.copyOf(samples);
    }
  }

  /**
   * One event.
   *
   * @param kind {@code outage}, {@code failure}, {@code launch-error}, {@code stall} or {@code
   *     service}
   * @param subject the name of the node or the service, or the job's id
   * @param detail the node's reason, or the state of the job or the service
   */
  public record Sample(String kind, Instant at, String subject, @Nullable String detail) {}
}
