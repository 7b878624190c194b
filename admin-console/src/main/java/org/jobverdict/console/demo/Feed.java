package org.jobverdict.console.demo;

import static org.jobverdict.console.demo.Client.CLUSTER;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jobverdict.sample.DemoYear;
import org.jobverdict.sample.Trouble;

/** Sends what the invented cluster's Slurm and monitoring would. For one thread at a time. */
final class Feed {
  /** Jobs that ended since then come with the first poll, and are measured from their series. */
  private static final long MEASURED = Duration.ofDays(2).toSeconds();

  /** Before then, only Slurm's list of events tells of the nodes. */
  private static final long OBSERVED = Duration.ofDays(31).toSeconds();

  /** The snapshots since then are sent before the demo is ready. */
  private static final long RECENT = Duration.ofDays(2).toSeconds();

  /** As long as a snapshot holds. */
  private static final long SNAPSHOT_STEP = Duration.ofHours(2).toSeconds();

  private final Client api;
  private final DemoYear year;
  private final Clock clock;
  private final NavigableSet<Long> unsent = new TreeSet<>();
  private long sentUntil;

  Feed(Client api, DemoYear year, Clock clock) {
    this.api = api;
    this.year = year;
    this.clock = clock;
  }

  /** Incidents come first, so that no job is judged twice. */
  void history(Client operator) {
    long now = clock.instant().getEpochSecond();
    operator.send("PUT", CLUSTER, Map.of("timezone", "UTC"));
    long first = now - now % SNAPSHOT_STEP - OBSERVED;
    for (long at = first; at < now; at += SNAPSHOT_STEP) {
      unsent.add(at);
    }
    for (Trouble trouble : year.troubles()) {
      record(operator, trouble, now);
      unsent.add(trouble.from());
      unsent.add(trouble.to());
    }
    unsent.removeIf(at -> at < first || at >= now);
    api.post(CLUSTER + "/snapshots?from=" + time(year.beginning()), year.events());
    unsent.tailSet(now - RECENT).forEach(this::snapshot);
    unsent.tailSet(now - RECENT).clear();
    sentUntil = now - MEASURED;
    api.post(CLUSTER + "/imports", year.jobs(now, job -> job.end() < sentUntil));
  }

  /** The older snapshots, which take as long as all the rest, and only complete a chart. */
  void backfill() {
    unsent.descendingSet().forEach(this::snapshot);
  }

  /** Brings jobs, nodes and services up to the present. */
  void poll() {
    long now = clock.instant().getEpochSecond();
    String jobs = year.jobs(now, job -> job.end() >= sentUntil);
    if (!jobs.isEmpty()) {
      api.post(CLUSTER + "/imports", jobs);
    }
    sentUntil = now;
    snapshot(now);
    api.post(
        CLUSTER + "/services",
        Map.of("services", List.of(service("scratch"), service("login"), service("scheduler"))));
  }

  private static Map<String, String> service(String name) {
    return Map.of("name", name, "state", "ok");
  }

  private void snapshot(long at) {
    api.post(CLUSTER + "/snapshots?at=" + time(at), year.snapshot(at));
  }

  private static void record(Client operator, Trouble trouble, long now) {
    Trouble.Note note = trouble.note();
    if (note == null) {
      return;
    }
    Map<String, Object> incident = new HashMap<>();
    incident.put("reason", note.reason());
    incident.put("severity", note.severity());
    incident.put("title", note.title());
    incident.put("description", note.description());
    incident.put("from", time(trouble.from()));
    if (trouble.to() <= now) {
      incident.put("to", time(trouble.to()));
    }
    if (!trouble.nodes().isEmpty()) {
      incident.put("nodes", trouble.nodes());
    }
    operator.post(CLUSTER + "/incidents", incident);
  }

  static String time(long second) {
    return Instant.ofEpochSecond(second).toString();
  }
}
