package org.jobverdict.facts.node.read;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** What has been read of one input, within the limits that hold for every format. */
final class Findings {
  /** Ten partitions for each node of the largest cluster. */
  static final int MAX_MENTIONS = 10 * HostList.MAX_HOSTS;

  static final int MAX_PROBLEMS = 1000;
  static final int MAX_PARTITIONS = 1000;

  /** Rough needs of memory, with the copies that are made on the way into a database. */
  private static final int NODE_BYTES = 1000;

  private static final int EVENT_BYTES = 600;
  private static final int PARTITION_BYTES = 50;
  private static final int CHARACTER_BYTES = 4;

  final StateWords states = new StateWords();
  final Times times;

  private final Map<String, Seen> nodes = new LinkedHashMap<>();
  private final List<NodeEvent> events = new ArrayList<>();
  private final Set<String> eventNodes = new HashSet<>();
  private final List<ReadProblem> problems = new ArrayList<>();
  private final LongConsumer memory;
  private @Nullable String cluster;
  private long mentions;

  private record Seen(NodeReport report, Set<String> partitions) {}

  Findings(ZoneId zone, LongConsumer memory) {
    this.memory = memory;
    times = new Times(ReadOptions.in(zone));
  }

  static UnreadableInputException cutOff(long line, String sign) {
    return new UnreadableInputException("seems cut off at line " + line + ": " + sign + ".");
  }

  static UnreadableInputException unended(long line) {
    return cutOff(line, "it lacks the final line break that Slurm prints; add one if it is whole");
  }

  /** Expands a host list, once it is known to be within the limits. */
  List<String> hosts(String list, long line) throws UnreadableInputException {
    try {
      mentions += HostList.count(list);
    } catch (IllegalArgumentException e) {
      BadRecordException bad = BadRecordException.about(list, String.valueOf(e.getMessage()));
      if (String.valueOf(e.getMessage()).contains("limit")) {
        throw new UnreadableInputException(
            "is refused at line " + line + ": " + bad.getMessage() + ".");
      }
      throw bad;
    }
    if (mentions > MAX_MENTIONS) {
      throw new UnreadableInputException(
          "names nodes more often than the limit of 2,000,000 times.");
    }
    return HostList.expand(list);
  }

  /** Adds the same report for each of the hosts, whatever node it names itself. */
  void add(List<String> hosts, NodeReport report, long line) throws UnreadableInputException {
    for (String host : hosts) {
      Seen seen = nodes.get(host);
      if (seen == null) {
        seen = new Seen(report, new TreeSet<>());
        nodes.put(host, seen);
        hold(NODE_BYTES, host, report.state());
      } else if (!seen.report().state().withReason(null).equals(report.state().withReason(null))) {
        throw new UnreadableInputException(
            "gives %s a second state at line %d; send one output of one cluster at a time."
                .formatted(host, line));
      } else if (seen.report().state().reason() == null && report.state().reason() != null) {
        nodes.put(host, new Seen(report, seen.partitions()));
        hold(0, "", report.state());
      }
      for (String partition : report.partitions()) {
        if (seen.partitions().add(partition)) {
          hold(PARTITION_BYTES, partition.length());
        }
      }
      if (seen.partitions().size() > MAX_PARTITIONS) {
        throw new UnreadableInputException(
            "puts " + host + " in more than the limit of 1,000 partitions.");
      }
      if (nodes.size() > HostList.MAX_HOSTS) {
        throw new UnreadableInputException("names more than the limit of 200,000 nodes.");
      }
    }
  }

  void add(NodeEvent event) {
    events.add(event);
    hold(
        eventNodes.add(event.node()) ? NODE_BYTES + EVENT_BYTES : EVENT_BYTES,
        event.node(),
        event.state());
  }

  private void hold(int bytes, String node, NodeState state) {
    hold(bytes, node.length() + (state.reason() == null ? 0 : state.reason().length()));
  }

  private void hold(int bytes, long characters) {
    memory.accept(bytes + CHARACTER_BYTES * characters);
  }

  Set<String> names() {
    return nodes.keySet();
  }

  /** Notes whose nodes these are, since two clusters may well use the same names. */
  void cluster(String name) throws UnreadableInputException {
    if (name.isEmpty() || name.equalsIgnoreCase("N/A")) {
      return;
    }
    cluster = Objects.requireNonNullElse(cluster, name);
    if (!cluster.equalsIgnoreCase(name)) {
      throw new UnreadableInputException(
          "holds the clusters %s and %s; send one at a time."
              .formatted(BadRecordException.quote(cluster), BadRecordException.quote(name)));
    }
  }

  void problem(long line, String message) throws UnreadableInputException {
    problems.add(new ReadProblem("snapshot", line, ReadProblem.Severity.ERROR, message));
    if (problems.size() > MAX_PROBLEMS) {
      throw unreadable("has more than the limit of 1,000 bad records");
    }
  }

  /** About the input as a whole. */
  void warn(String message) {
    problems.add(new ReadProblem("snapshot", 0, ReadProblem.Severity.WARNING, message));
  }

  /** For a kind of output that lists every node, and so is never empty. */
  Snapshot whole(String source, @Nullable Instant printedAt) throws UnreadableInputException {
    if (nodes.isEmpty() && problems.isEmpty()) {
      throw new UnreadableInputException("lists no node.");
    }
    return snapshot(source, !problems.isEmpty(), printedAt);
  }

  Snapshot partial(String source, @Nullable Instant printedAt) throws UnreadableInputException {
    return snapshot(source, true, printedAt);
  }

  private Snapshot snapshot(String source, boolean partial, @Nullable Instant printedAt)
      throws UnreadableInputException {
    if (nodes.isEmpty() && events.isEmpty() && !problems.isEmpty()) {
      throw unreadable("has no record that can be read");
    }
    List<NodeReport> reports = new ArrayList<>(nodes.size());
    nodes.forEach((host, seen) -> reports.add(report(host, seen)));
    return new Snapshot(source, partial, printedAt, reports, events, problems);
  }

  private static NodeReport report(String host, Seen seen) {
    NodeReport told = seen.report();
    return new NodeReport(
        host,
        List.copyOf(seen.partitions()),
        told.state(),
        told.state().reason() == null ? null : told.since(),
        told.cores(),
        told.allocatedCores(),
        told.gpus(),
        told.memoryBytes(),
        told.load());
  }

  private UnreadableInputException unreadable(String what) {
    ReadProblem first = problems.get(0);
    return new UnreadableInputException(
        what + "; line " + first.line() + ": " + first.message() + ".");
  }
}
