package org.jobverdict.rules.cluster;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.ServiceState;
import org.jobverdict.rules.syntax.Trouble;
import org.jspecify.annotations.Nullable;

/**
 * One piece of trouble. Times are in milliseconds.
 *
 * @param number its place in the history, by which events are told apart
 * @param subject a node, a job's id or a service
 * @param ongoing whether {@code until} is only when it was last seen
 * @param load of a service; NaN otherwise
 */
record Event(
    int number,
    Trouble kind,
    long at,
    long until,
    boolean ongoing,
    String subject,
    @Nullable String user,
    List<String> partitions,
    List<String> nodes,
    @Nullable String detail,
    double load) {
  private static final Comparator<Event> ORDER =
      Comparator.comparingLong(Event::at)
          .thenComparing(Event::kind)
          .thenComparing(Event::subject)
          .thenComparingLong(Event::until);

  /** By time. Maintenance is no trouble, and a node that was found down went at no known time. */
  static List<Event> of(ClusterHistory history, Map<String, List<String>> partitionsByNode) {
    List<Event> events = new ArrayList<>();
    for (Outage each : history.outages()) {
      if (each.startSeen() && !each.maintenance()) {
        events.add(of(each, partitionsByNode.getOrDefault(each.node(), List.of())));
      }
    }
    for (JobEnding each : history.endings()) {
      if (each.failed()) {
        events.add(of(each));
      }
    }
    history.stalls().forEach(each -> events.add(of(each)));
    history.services().forEach(each -> events.add(of(each)));
    events.sort(ORDER);
    for (int number = 0; number < events.size(); number++) {
      events.set(number, events.get(number).numbered(number));
    }
    return events;
  }

  private static Event of(Outage outage, List<String> partitions) {
    Instant until = Objects.requireNonNullElse(outage.to(), outage.seenUntil());
    return new Event(
        0,
        Trouble.OUTAGE,
        outage.from().toEpochMilli(),
        until.toEpochMilli(),
        outage.to() == null,
        outage.node(),
        null,
        partitions,
        List.of(outage.node()),
        outage.reason(),
        Double.NaN);
  }

  private static Event of(JobEnding job) {
    long at = job.end().toEpochMilli();
    return new Event(
        0,
        job.launchError() ? Trouble.LAUNCH_ERROR : Trouble.FAILURE,
        at,
        at,
        false,
        job.id(),
        job.user(),
        listOf(job.partition()),
        job.nodes(),
        job.state(),
        Double.NaN);
  }

  private static Event of(Stall job) {
    return new Event(
        0,
        Trouble.STALL,
        job.from().toEpochMilli(),
        job.to().toEpochMilli(),
        false,
        job.id(),
        job.user(),
        listOf(job.partition()),
        job.nodes(),
        null,
        Double.NaN);
  }

  private static Event of(ServiceState service) {
    return new Event(
        0,
        Trouble.SERVICE,
        service.from().toEpochMilli(),
        service.to().toEpochMilli(),
        false,
        service.name(),
        null,
        List.of(),
        List.of(),
        service.state(),
        Known.orNaN(service.load()));
  }

  /** A launch error is a failure too. */
  boolean among(Set<Trouble> kinds) {
    return kinds.contains(kind)
        || (kind == Trouble.LAUNCH_ERROR && kinds.contains(Trouble.FAILURE));
  }

  private Event numbered(int place) {
    return new Event(
        place, kind, at, until, ongoing, subject, user, partitions, nodes, detail, load);
  }

  private static List<String> listOf(@Nullable String partition) {
    return partition == null ? List.of() : List.of(partition);
  }
}
