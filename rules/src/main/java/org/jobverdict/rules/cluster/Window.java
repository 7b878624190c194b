package org.jobverdict.rules.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.rules.syntax.Trouble;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** The counts of one node, partition or cluster, as a window slides forward over its events. */
final class Window {
  final Endings endings = new Endings();
  private final ValueType scale;
  private final String name;
  private final double size;
  private final long length;
  private final List<Event> events = new ArrayList<>();
  private final Group outages = new Group();
  private final Group failures = new Group();
  private final Group launchErrors = new Group();
  private final Group stalls = new Group();
  private final Tally failedFirstNodes = new Tally();
  private final NavigableMap<Long, Integer> outageLengths = new TreeMap<>();
  private int head;
  private int tail;
  private int claimed;
  private @Nullable Event lastClaimed;
  private long now = Long.MIN_VALUE;
  private long lookedAt = Long.MIN_VALUE;

  private static final class Group {
    final Tally users = new Tally();
    final Tally nodes = new Tally();
    int events;

    void add(Event event, List<String> itsNodes, int step) {
      events += step;
      users.add(event.user(), step);
      itsNodes.forEach(node -> nodes.add(node, step));
    }
  }

  /** The size is in nodes, and the length in milliseconds. */
  Window(ValueType scale, String name, double size, long length) {
    this.scale = scale;
    this.name = name;
    this.size = size;
    this.length = length;
  }

  String name() {
    return name;
  }

  /** In order of time, and all before the window first moves. */
  void add(Event event) {
    events.add(event);
  }

  /**
   * Moves to the time, and says whether there is anything to see that was not seen there before.
   */
  boolean look(long time) {
    boolean first = lookedAt != time;
    lookedAt = time;
    moveTo(time);
    return first && head < tail;
  }

  /** Over the window that ends at the time, both ends included. Times must not go back. */
  Counts.Fact at(long time) {
    moveTo(time);
    Counts counts =
        new Counts(
            name,
            size,
            endings.within(time - length, time),
            endings.usualFailureShare(time - length),
            outages.events,
            outages.nodes.distinct(),
            outageLengths.isEmpty() ? 0 : (double) outageLengths.lastKey() / 1000,
            failures.events,
            failures.users.distinct(),
            failures.nodes.distinct(),
            failures.users.spread(),
            failedFirstNodes.spread(),
            launchErrors.events,
            launchErrors.users.distinct(),
            stalls.events,
            stalls.users.distinct(),
            stalls.nodes.distinct());
    return switch (scale) {
      case NODE -> new Counts.OfNode(counts);
      case PARTITION -> new Counts.OfPartition(counts);
      default -> new Counts.OfCluster(counts);
    };
  }

  /** Takes the window's events of these kinds as the evidence of one trouble. */
  void claim(Set<Trouble> kinds, Claims claims) {
    Event previous = lastClaimed != null && lastClaimed.at() >= now - length ? lastClaimed : null;
    for (Event event : events.subList(Math.max(head, claimed), tail)) {
      if (event.among(kinds)) {
        claims.add(event, previous, scale == ValueType.NODE ? name : null);
        previous = event;
      }
    }
    claimed = tail;
    lastClaimed = previous;
  }

  private void moveTo(long time) {
    now = time;
    while (tail < events.size() && events.get(tail).at() <= time) {
      count(events.get(tail++), 1);
    }
    while (head < tail && events.get(head).at() < time - length) {
      count(events.get(head++), -1);
    }
  }

  private void count(Event event, int step) {
    // Each node of a wide job would otherwise count all the others.
    List<String> nodes = scale == ValueType.NODE ? List.of(name) : event.nodes();
    if (event.kind() == Trouble.OUTAGE) {
      outages.add(event, nodes, step);
      outageLengths.merge(event.until() - event.at(), step, (a, b) -> a + b == 0 ? null : a + b);
    } else if (event.kind() == Trouble.STALL) {
      stalls.add(event, nodes, step);
    } else {
      failures.add(event, nodes, step);
      failedFirstNodes.add(nodes.isEmpty() ? null : nodes.get(0), step);
    }
    if (event.kind() == Trouble.LAUNCH_ERROR) {
      launchErrors.add(event, List.of(), step);
    }
  }
}
