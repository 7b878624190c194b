package org.jobverdict.rules.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One service, as a window slides forward over its states, which do not overlap. */
final class ServiceWindow {
  private final long length;
  private final List<Event> states = new ArrayList<>();

  /** The whole length of the states that touch the window, by their word. */
  private final Map<String, Long> millis = new HashMap<>();

  private int head;
  private int tail;
  private int claimed;
  private @Nullable Event lastClaimed;

  ServiceWindow(long length) {
    this.length = length;
  }

  /** In order of time. */
  void add(Event state) {
    states.add(state);
  }

  /** Null while nothing is reported. Times must not go back. */
  @Nullable Service at(long time) {
    while (tail < states.size() && states.get(tail).at() <= time) {
      count(states.get(tail++), 1);
    }
    while (head < tail && states.get(head).until() <= time - length) {
      count(states.get(head++), -1);
    }
    if (head == tail || states.get(tail - 1).until() <= time) {
      return null;
    }
    Event present = states.get(tail - 1);
    return new Service(
        present.subject(),
        word(present),
        present.load(),
        seconds("warning", time),
        seconds("critical", time));
  }

  /** Takes the window's bad states as evidence, and the present one where that may be the cause. */
  void claim(long time, boolean byLoad, Claims claims) {
    int first = Math.max(head, claimed);
    // Each new load starts a new state, but the trouble began with the first of them.
    while (first > claimed && continues(states.get(first - 1), states.get(first))) {
      first--;
    }
    long start = Math.min(time - length, first < tail ? states.get(first).at() : time);
    Event previous = lastClaimed != null && lastClaimed.until() >= start ? lastClaimed : null;
    for (int i = first; i < tail; i++) {
      Event state = states.get(i);
      if (!word(state).equals("ok") || (i == tail - 1 && (byLoad || previous == null))) {
        claims.add(state, previous, null);
        previous = state;
      }
    }
    claimed = tail;
    lastClaimed = previous;
  }

  private static boolean continues(Event earlier, Event later) {
    return !word(earlier).equals("ok")
        && word(earlier).equals(word(later))
        && earlier.until() == later.at();
  }

  private double seconds(String word, long time) {
    Event first = states.get(head);
    Event last = states.get(tail - 1);
    long outside =
        (word(first).equals(word) ? Math.max(0, time - length - first.at()) : 0)
            + (word(last).equals(word) ? last.until() - time : 0);
    return Math.rint((double) (millis.getOrDefault(word, 0L) - outside) / 1000);
  }

  private void count(Event state, int step) {
    millis.merge(word(state), step * (state.until() - state.at()), Long::sum);
  }

  private static String word(Event state) {
    return String.valueOf(state.detail());
  }
}
