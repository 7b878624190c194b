package org.jobverdict.facts.node.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A set of times, as stretches that are in order and do not touch. */
public final class Spans {
  private final List<Span> spans = new ArrayList<>();

  private final long[] starts;

  /** For each stretch, the length of those before it. */
  private final long[] before;

  /** The union of stretches in any order. */
  public Spans(Collection<Span> parts) {
    List<Span> sorted = new ArrayList<>(parts);
    sorted.removeIf(Span::isEmpty);
    sorted.sort(Comparator.comparingLong(Span::from));
    for (Span span : sorted) {
      int last = spans.size() - 1;
      if (last >= 0 && span.from() <= spans.get(last).to()) {
        spans.set(last, spans.get(last).hull(span));
      } else {
        spans.add(span);
      }
    }
    starts = spans.stream().mapToLong(Span::from).toArray();
    before = new long[spans.size()];
    for (int i = 1; i < before.length; i++) {
      before[i] = before[i - 1] + spans.get(i - 1).length();
    }
  }

  public List<Span> list() {
    return Collections.unmodifiableList(spans);
  }

  /** Its stretches, cut to a window. */
  List<Span> within(Span window) {
    return spans
        .subList(Math.max(0, floor(window.from())), floor(Math.max(window.from(), window.to())) + 1)
        .stream()
        .map(window::and)
        .filter(span -> !span.isEmpty())
        .toList();
  }

  public boolean contains(long time) {
    int index = floor(time);
    return index >= 0 && spans.get(index).contains(time);
  }

  public long lengthWithin(Span window) {
    return window.isEmpty() ? 0 : lengthBefore(window.to()) - lengthBefore(window.from());
  }

  private long lengthBefore(long time) {
    int index = floor(time);
    return index < 0
        ? 0
        : before[index] + Math.min(time, spans.get(index).to()) - spans.get(index).from();
  }

  /** The last stretch that begins at or before a time; -1 if there is none. */
  private int floor(long time) {
    int found = Arrays.binarySearch(starts, time);
    return found >= 0 ? found : -found - 2;
  }
}
