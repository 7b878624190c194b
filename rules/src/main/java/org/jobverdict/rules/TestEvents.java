package org.jobverdict.rules;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.facts.node.Outage;
import tools.jackson.databind.JsonNode;

/** The incidents and outages of a test case. */
final class TestEvents {
  static final String INCIDENTS = "incidents";
  static final String OUTAGES = "outages";

  /** Of nodes and jobs in one list, since a short host range or count stands for many. */
  static final int MAX_ITEMS = 200_000;

  private TestEvents() {}

  static List<IncidentNote> incidents(JsonNode parent) {
    List<IncidentNote> notes = new ArrayList<>();
    long nodes = 0;
    for (TestKeys keys :
        TestKeys.list(parent, INCIDENTS, "reason group severity title from to nodes")) {
      String reason = keys.required("reason");
      List<String> hosts = keys.hosts("nodes");
      nodes += hosts.size();
      checkSize(INCIDENTS, nodes);
      notes.add(
          new IncidentNote(
              notes.size() + 1L,
              reason,
              keys.choice("group", Incident.GROUPS, null),
              keys.choice("severity", Incident.SEVERITIES, "warning"),
              keys.text("title", reason),
              keys.time("from"),
              keys.end(),
              hosts));
    }
    return notes;
  }

  static List<Outage> outages(JsonNode parent) {
    List<Outage> outages = new ArrayList<>();
    for (TestKeys keys :
        TestKeys.list(parent, OUTAGES, "nodes from to maintenance startSeen reason")) {
      keys.required("nodes");
      Instant from = keys.time("from");
      Instant to = keys.end();
      boolean maintenance = keys.flag("maintenance", false);
      boolean startSeen = keys.flag("startSeen", true);
      for (String node : keys.hosts("nodes")) {
        outages.add(
            new Outage(
                node,
                from,
                to,
                to == null ? from : to,
                maintenance,
                startSeen,
                keys.text("reason")));
      }
      checkSize(OUTAGES, outages.size());
    }
    return outages;
  }

  static void checkSize(String list, long items) {
    if (items > MAX_ITEMS) {
      throw new IllegalArgumentException(
          list + " stands for more than " + MAX_ITEMS + " nodes or jobs");
    }
  }

  /** The keys from which the job gets the same facts again. */
  static Map<String, Object> keys(JobRecord job, Circumstances circumstances) {
    Map<String, Object> keys = new LinkedHashMap<>();
    if (!circumstances.incidents().isEmpty()) {
      keys.put(INCIDENTS, circumstances.incidents().stream().map(each -> keys(job, each)).toList());
    }
    Instant end = job.endedAt();
    if (end != null && !circumstances.nodesDown().isEmpty()) {
      keys.put(OUTAGES, circumstances.nodesDown().stream().map(each -> keys(end, each)).toList());
    }
    // No rule reads these two, but the links rest on them.
    if (!keys.isEmpty() && job.nodeList() != null) {
      keys.put("nodes", job.nodeList());
    }
    if (!keys.isEmpty() && end != null) {
      keys.put("end", end.toString());
    }
    return keys;
  }

  private static Map<String, Object> keys(JobRecord job, Incident incident) {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("reason", incident.reason());
    keys.put("group", incident.group());
    keys.put("severity", incident.severity());
    keys.put("title", incident.title());
    keys.put("from", incident.from().toString());
    if (incident.to() != null) {
      keys.put("to", incident.to().toString());
    }
    if (!incident.wholeCluster()) {
      // Rules see only how many of the job's nodes it covered, not which.
      List<String> nodes = job.nodes();
      int covered = (int) Math.round(incident.nodeShare() * nodes.size());
      keys.put(
          "nodes",
          covered == nodes.size()
              ? String.valueOf(job.nodeList())
              : String.join(",", nodes.subList(0, covered)));
    }
    return keys;
  }

  private static Map<String, Object> keys(Instant end, NodeDown down) {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("nodes", down.node());
    keys.put("from", end.plusSeconds((long) down.secondsAfterEnd()).toString());
    if (down.maintenance()) {
      keys.put("maintenance", true);
    }
    if (down.reason() != null) {
      keys.put("reason", down.reason());
    }
    return keys;
  }
}
