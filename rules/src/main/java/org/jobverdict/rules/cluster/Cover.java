package org.jobverdict.rules.cluster;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.facts.incident.IncidentNote;

/** Tells which events already have an explanation: an incident, or an earlier rule's suggestion. */
final class Cover {
  /** Slurm takes minutes to notice a lost node, and people date an incident from when they did. */
  static final Duration SLACK = Correlation.OUTAGE_MARGIN;

  private final List<IncidentNote> incidents;
  private final Map<String, NavigableSet<Long>> faults = new HashMap<>();
  private final Set<Integer> claimed = new HashSet<>();

  Cover(List<IncidentNote> incidents) {
    this.incidents = incidents;
  }

  void add(Claims claims) {
    for (List<Event> group : claims.groups()) {
      for (Event event : group) {
        claimed.add(event.number());
        for (String node : claims.faultyNodes(event)) {
          faults.computeIfAbsent(node, any -> new TreeSet<>()).add(event.at());
        }
      }
    }
  }

  /**
   * The events that a rule does not see. It still sees those of the incidents that it suggested
   * itself, or it would take the rest of a trouble that goes on for a new one.
   */
  Predicate<Event> hiddenFrom(String rule) {
    IncidentPeriods periods =
        new IncidentPeriods(incidents.stream().filter(each -> !rule.equals(each.rule())).toList());
    return event -> claimed.contains(event.number()) || nearFault(event) || periods.explain(event);
  }

  private boolean nearFault(Event event) {
    for (String node : event.nodes()) {
      Long fault =
          faults
              .getOrDefault(node, Collections.emptyNavigableSet())
              .ceiling(event.at() - SLACK.toMillis());
      if (fault != null && fault <= event.at() + SLACK.toMillis()) {
        return true;
      }
    }
    return false;
  }
}
