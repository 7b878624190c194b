package org.jobverdict.rules.cluster;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.rules.syntax.Trouble;

/** Tells which events already have an explanation: an incident, or an earlier rule's suggestion. */
final class Cover {
  /** Slurm takes minutes to notice a lost node, and people date an incident from when they did. */
  static final Duration SLACK = Correlation.OUTAGE_MARGIN;

  private static final String WHOLE_CLUSTER = "";

  /** By node, the periods that incidents cover, joined where they touch. */
  private final Map<String, NavigableMap<Long, Long>> periods = new HashMap<>();

  private final Map<String, NavigableSet<Long>> faults = new HashMap<>();
  private final Set<Integer> claimed = new HashSet<>();

  Cover(List<IncidentNote> incidents) {
    for (IncidentNote incident :
        incidents.stream().sorted(Comparator.comparing(IncidentNote::from)).toList()) {
      long from = incident.from().minus(SLACK).toEpochMilli();
      long to = incident.to() == null ? Long.MAX_VALUE : incident.to().toEpochMilli();
      incident.nodes().forEach(node -> addPeriod(node, from, to));
      // A term of teaching on the whole cluster explains no failure.
      if (incident.nodes().isEmpty() && !incident.group().equals(Incident.MODE_CHANGE)) {
        addPeriod(WHOLE_CLUSTER, from, to);
      }
    }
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

  boolean explains(Event event) {
    if (claimed.contains(event.number()) || touched(WHOLE_CLUSTER, event.at(), event.at())) {
      return true;
    }
    // An incident that names a node explains its outage, however late in it the incident begins.
    long until =
        event.kind() == Trouble.OUTAGE
            ? Math.max(event.at(), event.until() - SLACK.toMillis() - 1)
            : event.at();
    for (String node : event.nodes()) {
      Long fault =
          faults
              .getOrDefault(node, Collections.emptyNavigableSet())
              .ceiling(event.at() - SLACK.toMillis());
      if ((fault != null && fault <= event.at() + SLACK.toMillis())
          || touched(node, event.at(), until)) {
        return true;
      }
    }
    return false;
  }

  private void addPeriod(String node, long from, long to) {
    NavigableMap<Long, Long> known = periods.computeIfAbsent(node, any -> new TreeMap<>());
    Map.Entry<Long, Long> last = known.lastEntry();
    known.merge(last != null && last.getValue() >= from ? last.getKey() : from, to, Math::max);
  }

  private boolean touched(String node, long from, long to) {
    NavigableMap<Long, Long> known = periods.get(node);
    Map.Entry<Long, Long> period = known == null ? null : known.floorEntry(to);
    return period != null && period.getValue() >= from;
  }
}
