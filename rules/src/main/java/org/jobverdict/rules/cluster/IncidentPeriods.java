package org.jobverdict.rules.cluster;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.rules.syntax.Trouble;

/** Tells which events some incidents explain. */
final class IncidentPeriods {
  private final Periods everyNode = new Periods();
  private final Periods services = new Periods();
  private final Map<String, Periods> byNode = new HashMap<>();
  private final Map<String, Periods> modeByNode = new HashMap<>();

  /** Joined where they touch. They are added in order of their starts. */
  private static final class Periods {
    private final NavigableMap<Long, Long> ends = new TreeMap<>();

    void add(IncidentNote incident) {
      long from = incident.from().minus(Cover.SLACK).toEpochMilli();
      long to = incident.to() == null ? Long.MAX_VALUE : incident.to().toEpochMilli();
      Map.Entry<Long, Long> last = ends.lastEntry();
      ends.merge(last != null && last.getValue() >= from ? last.getKey() : from, to, Math::max);
    }

    boolean touch(long from, long to) {
      Map.Entry<Long, Long> period = ends.floorEntry(to);
      return period != null && period.getValue() >= from;
    }
  }

  IncidentPeriods(List<IncidentNote> incidents) {
    for (IncidentNote incident :
        incidents.stream().sorted(Comparator.comparing(IncidentNote::from)).toList()) {
      Map<String, Periods> named = incident.changesMode() ? modeByNode : byNode;
      incident
          .nodes()
          .forEach(node -> named.computeIfAbsent(node, any -> new Periods()).add(incident));
      if (incident.reachesEveryNode()) {
        everyNode.add(incident);
      }
      if (incident.nodes().isEmpty() && !incident.changesMode()) {
        services.add(incident);
      }
    }
  }

  boolean explain(Event event) {
    if ((event.kind() == Trouble.SERVICE ? services : everyNode).touch(event.at(), event.at())) {
      return true;
    }
    if (event.kind() != Trouble.OUTAGE) {
      return touch(byNode, event, event.at());
    }
    // An incident that names a node explains its outage, however late in it the incident begins.
    long until = Math.max(event.at(), event.until() - Cover.SLACK.toMillis() - 1);
    return touch(byNode, event, until)
        || (IncidentNote.deliberate(event.detail()) && touch(modeByNode, event, until));
  }

  private static boolean touch(Map<String, Periods> named, Event event, long until) {
    for (String node : event.nodes()) {
      Periods periods = named.get(node);
      if (periods != null && periods.touch(event.at(), until)) {
        return true;
      }
    }
    return false;
  }
}
