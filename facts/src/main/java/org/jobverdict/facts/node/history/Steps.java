package org.jobverdict.facts.node.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** The changes of one {@link Track} of one node, by time. */
public record Steps(NavigableMap<Long, String> changes) {
  public static final Steps NONE = new Steps(Collections.emptyNavigableMap());

  public String at(long time) {
    Map.Entry<Long, String> change = changes.floorEntry(time);
    return change == null ? Track.BLANK : change.getValue();
  }

  /** As {@link #at}, but the first value holds backwards too, as a node's partitions do. */
  public String nearest(long time) {
    return changes.isEmpty() ? Track.BLANK : at(Math.max(time, changes.firstKey()));
  }

  /** A window, cut at each change. */
  public List<Span> cut(Span window) {
    List<Span> pieces = new ArrayList<>();
    if (!window.isEmpty()) {
      long from = window.from();
      for (long time : changes.subMap(from, false, window.to(), false).keySet()) {
        pieces.add(new Span(from, time));
        from = time;
      }
      pieces.add(new Span(from, window.to()));
    }
    return pieces;
  }
}
