package org.jobverdict.facts.incident;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.facts.node.Outage;

/** Links jobs to the incidents and outages of their cluster. Immutable. */
public final class Correlation {
  /** How far from a job's end, on either side, the start of an outage is shown to rules. */
  public static final Duration OUTAGE_MARGIN = Duration.ofMinutes(15);

  private record Note(IncidentNote incident, Set<String> nodes) {}

  private final List<Note> notes = new ArrayList<>();
  private final Map<String, NavigableMap<Instant, Outage>> outagesByNode = new HashMap<>();
  private final NavigableSet<Instant> outageStarts = new TreeSet<>();

  private Correlation(Collection<IncidentNote> incidents, Collection<Outage> outages) {
    incidents.forEach(each -> notes.add(new Note(each, new HashSet<>(each.nodes()))));
    for (Outage outage : outages) {
      // A node that was found down may have gone at any earlier time.
      if (outage.startSeen()) {
        outagesByNode
            .computeIfAbsent(outage.node(), node -> new TreeMap<>())
            .put(outage.from(), outage);
        outageStarts.add(outage.from());
      }
    }
  }

  public static Correlation of(Collection<IncidentNote> incidents, Collection<Outage> outages) {
    return new Correlation(incidents, outages);
  }

  /**
   * The circumstances, with the incidents and outages that touch the job. A running job is taken to
   * last as long as its record says, and a job without times is touched by nothing.
   */
  public Circumstances addTo(Circumstances known, JobRecord job) {
    if ((notes.isEmpty() && outageStarts.isEmpty()) || job.neverStarted()) {
      return known;
    }
    Instant ended = job.endedAt();
    long elapsed = Objects.requireNonNullElse(job.elapsedSeconds(), 0L);
    Instant start = Known.first(job.startedAt(), ended);
    if (start == null) {
      return known;
    }
    List<Incident> incidents =
        incidents(job, start, ended != null ? ended : start.plusSeconds(elapsed));
    List<NodeDown> down = ended == null ? List.of() : nodesDown(job, start, ended);
    return incidents.isEmpty() && down.isEmpty()
        ? known
        : new Circumstances(known.disputeAccepted(), incidents, down);
  }

  private List<Incident> incidents(JobRecord job, Instant start, Instant end) {
    List<Incident> linked = new ArrayList<>();
    List<String> nodes = null;
    for (Note note : notes) {
      IncidentNote incident = note.incident;
      Instant to = Objects.requireNonNullElse(incident.to(), Instant.MAX);
      boolean overlaps = incident.from().isBefore(end) && to.isAfter(start);
      // An incident is often dated by the first job that it killed, so its first instant counts.
      boolean atEnd =
          !incident.from().isAfter(end)
              && !to.isBefore(end)
              && (overlaps || job.state() != JobState.COMPLETED);
      if (!overlaps && !atEnd) {
        continue;
      }
      double nodeShare = 1;
      if (!note.nodes.isEmpty()) {
        nodes = nodes == null ? job.nodes() : nodes;
        nodeShare =
            (double) nodes.stream().filter(note.nodes::contains).count()
                / Math.max(1, nodes.size());
      }
      if (nodeShare > 0) {
        linked.add(
            new Incident(
                incident.id(),
                incident.reason(),
                incident.group(),
                incident.severity(),
                incident.title(),
                incident.from(),
                incident.to(),
                runShare(start, end, incident.from(), to),
                nodeShare,
                atEnd && job.endedAt() != null,
                note.nodes.isEmpty()));
      }
    }
    return first(linked, Incident.BY_WEIGHT);
  }

  private static double runShare(Instant start, Instant end, Instant from, Instant to) {
    long run = Duration.between(start, end).toMillis();
    long shared =
        Duration.between(from.isAfter(start) ? from : start, to.isBefore(end) ? to : end)
            .toMillis();
    return run <= 0 ? 1 : (double) shared / (double) run;
  }

  private List<NodeDown> nodesDown(JobRecord job, Instant start, Instant end) {
    Instant earliest = end.minus(OUTAGE_MARGIN);
    Instant latest = end.plus(OUTAGE_MARGIN);
    Instant next = outageStarts.ceiling(earliest);
    if (next == null || next.isAfter(latest)) {
      return List.of();
    }
    List<NodeDown> down = new ArrayList<>();
    for (String node : job.nodes()) {
      NavigableMap<Instant, Outage> outages =
          outagesByNode.getOrDefault(node, Collections.emptyNavigableMap());
      for (Outage outage : outages.subMap(earliest, true, latest, true).values()) {
        if (outage.to() != null && !outage.to().isAfter(start)) {
          continue;
        }
        double seconds = (double) Duration.between(end, outage.from()).toSeconds();
        down.add(new NodeDown(node, seconds, outage.maintenance(), outage.reason()));
      }
    }
    return first(down, NodeDown.BY_NEARNESS);
  }

  private static <T> List<T> first(List<T> all, Comparator<T> order) {
    all.sort(order);
    return all.subList(0, Math.min(all.size(), Circumstances.MOST_OF_A_TYPE));
  }
}
