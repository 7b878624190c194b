package org.jobverdict.console.incidents;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.frame.Words;
import org.jspecify.annotations.Nullable;

/**
 * An incident or a suggestion, as docs/incidents.md describes it.
 *
 * @param warnings only in the answer to a change
 */
public record Incident(
    long id,
    String status,
    String reason,
    @Nullable String group,
    String title,
    @Nullable String description,
    String severity,
    Instant from,
    @Nullable Instant to,
    List<String> nodes,
    String author,
    @Nullable String rule,
    @Nullable String ruleSet,
    @Nullable Evidence evidence,
    @Nullable List<String> warnings) {

  /** Why a rule suggested it. */
  public record Evidence(
      String summary,
      int outages,
      int failedJobs,
      int stalledJobs,
      boolean ongoing,
      List<Sample> samples) {

    public boolean hasMore() {
      return outages + failedJobs + stalledJobs > samples.size();
    }
  }

  /** One event, whose subject is a node, a service or a job. */
  public record Sample(String kind, Instant at, String subject, @Nullable String detail) {
    /** Null for a service, which has no page. */
    public @Nullable Link page(Visit visit) {
      return switch (kind) {
        case "service" -> null;
        case "outage" ->
            visit.under("/availability/history").with("node", subject).with("days", "all");
        default -> visit.under("/jobs/{}", subject);
      };
    }
  }

  public Link page(Visit visit) {
    return visit.under("/incidents/{}", id);
  }

  public boolean suggested() {
    return status.equals("suggested");
  }

  public boolean confirmed() {
    return status.equals("confirmed");
  }

  public boolean lastsAt(Instant now) {
    return confirmed() && !from.isAfter(now) && (to == null || to.isAfter(now));
  }

  /** An open one has lasted until now, unless it has yet to begin. */
  public String length(Instant now) {
    return to == null && from.isAfter(now)
        ? Words.UNKNOWN
        : Words.duration(Duration.between(from, to == null ? now : to).toSeconds());
  }

  public String where() {
    return nodes.isEmpty() ? "Whole cluster" : NodeRanges.brief(nodes);
  }
}
