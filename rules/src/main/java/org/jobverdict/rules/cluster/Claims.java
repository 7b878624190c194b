package org.jobverdict.rules.cluster;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jobverdict.rules.syntax.Trouble;
import org.jspecify.annotations.Nullable;

/** The evidence of one rule's matches, in groups that are each one trouble. */
final class Claims {
  /** A forest of event numbers, whose trees are the groups. */
  private final Map<Integer, Integer> parents = new HashMap<>();

  private final SortedMap<Integer, Event> events = new TreeMap<>();
  private final Map<Integer, Set<String>> subjects = new HashMap<>();
  private final Set<Integer> wide = new HashSet<>();

  /**
   * Adds an event, to the group of another if one is given.
   *
   * @param node the node that matched; null for a wider subject
   */
  void add(Event event, @Nullable Event with, @Nullable String node) {
    events.put(event.number(), event);
    if (node == null) {
      wide.add(event.number());
    } else {
      subjects.computeIfAbsent(event.number(), number -> new HashSet<>()).add(node);
    }
    if (with != null) {
      join(event, with);
    }
  }

  /** Joins the groups of events that began within so many milliseconds of each other. */
  void joinNeighbours(long gap) {
    Event previous = null;
    for (Event event : events.values()) {
      if (previous != null && event.at() - previous.at() <= gap) {
        join(event, previous);
      }
      previous = event;
    }
  }

  /** Groups and their events are in order of time. */
  Collection<List<Event>> groups() {
    SortedMap<Integer, List<Event>> groups = new TreeMap<>();
    events.forEach(
        (number, event) ->
            groups.computeIfAbsent(root(number), root -> new ArrayList<>()).add(event));
    return groups.values();
  }

  /** Those of its nodes that are themselves at fault, as far as the match shows. */
  Collection<String> faultyNodes(Event event) {
    return event.kind() == Trouble.OUTAGE
        ? event.nodes()
        : subjects.getOrDefault(event.number(), Set.of());
  }

  /** The nodes that a suggestion names for it. */
  Collection<String> nodes(Event event) {
    return wide.contains(event.number()) ? event.nodes() : faultyNodes(event);
  }

  private void join(Event one, Event other) {
    int a = root(one.number());
    int b = root(other.number());
    if (a != b) {
      parents.put(Math.max(a, b), Math.min(a, b));
    }
  }

  private int root(int number) {
    int at = number;
    for (Integer parent = parents.get(at); parent != null; parent = parents.get(at)) {
      // Halving the path keeps later searches short.
      int next = parents.getOrDefault(parent, parent);
      parents.put(at, next);
      at = next;
    }
    return at;
  }
}
