package org.jobverdict.console.incidents;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.facts.job.JobState;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** One incident, with what it cost and who changed it. */
public record IncidentView(
    Incident incident, Reasons reasons, Impact impact, Items<Job> jobs, Items<Event> history)
    implements Page {

  private static final int JOBS = 10;
  private static final int EVENTS = 20;
  private static final int LONGEST_VALUE = 120;
  private static final Duration MARGIN = Duration.ofHours(6);

  /** What it cost. */
  public record Impact(
      @Nullable Double nodeHours,
      @Nullable Double nodeHoursLost,
      long jobsHit,
      long usersHit,
      long jobsFailed,
      long jobsExcused,
      double coreHoursLost) {}

  /** A job that shared time and nodes with it. */
  public record Job(
      String id,
      @Nullable String name,
      @Nullable String user,
      @Nullable JobState state,
      @Nullable Instant submit,
      @Nullable Instant end,
      String outcome) {}

  /** A field's values under "old" and "new", for each field that an action changed. */
  public record Event(Instant time, String actor, String action, Map<String, JsonNode> changes) {
    public String done() {
      return switch (action) {
        case "create" -> "Recorded";
        case "suggest" -> "Suggested";
        case "revise" -> "Revised";
        case "edit" -> "Edited";
        case "close" -> "Ended";
        case "confirm" -> "Confirmed";
        case "dismiss" -> "Dismissed";
        default -> Reasons.label(action);
      };
    }

    /** None for the first event, which sets every field. */
    public List<String> lines(Visit visit) {
      if (changes.containsKey("title") && !changes.get("title").hasNonNull("old")) {
        return List.of();
      }
      return changes.entrySet().stream()
          .filter(change -> !change.getKey().equals("status"))
          .map(
              change ->
                  "%s: %s → %s"
                      .formatted(
                          Reasons.label(change.getKey()),
                          value(visit, change.getKey(), change.getValue().path("old")),
                          value(visit, change.getKey(), change.getValue().path("new"))))
          .toList();
    }

    private static String value(Visit visit, String field, JsonNode value) {
      if (value.isArray()) {
        return value.isEmpty()
            ? "whole cluster"
            : NodeRanges.brief(value.valueStream().map(JsonNode::asString).toList());
      }
      if (!value.isString()) {
        return field.equals("to") ? "open" : "none";
      }
      return field.equals("from") || field.equals("to")
          ? visit.time(Instant.parse(value.asString()))
          : StringUtils.abbreviate(value.asString(), "…", LONGEST_VALUE);
    }
  }

  static Mono<IncidentView> of(Visit visit, Incident incident) {
    Api api = visit.api();
    long id = incident.id();
    return Mono.zip(
            Reasons.of(visit),
            api.get(visit.under("/incidents/{}/impact", id), Impact.class),
            api.list(visit.under("/jobs").with("incident", id).with("limit", JOBS), Job.class),
            api.list(visit.under("/incidents/{}/history", id).with("limit", EVENTS), Event.class))
        .map(all -> new IncidentView(incident, all.getT1(), all.getT2(), all.getT3(), all.getT4()));
  }

  /** The availability of its nodes, or else of all, from a little before it to a little after. */
  public Link nodesOverTime(Visit visit) {
    Instant to = incident.to();
    Link all =
        visit
            .under("/availability/history")
            .with("from", visit.time(incident.from().minus(MARGIN)))
            .with("to", to == null ? null : visit.time(to.plus(MARGIN)));
    Link own = NodeRanges.in(all, "node", incident.nodes());
    return own == null ? all : own;
  }

  @Override
  public String template() {
    return "incidents/incident.jte";
  }
}
