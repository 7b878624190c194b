package org.jobverdict.facts.job;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tasks of an array that wait as one record, such as {@code 19_[1-5,9%2]}. */
public final class ArrayRange {
  private static final Pattern SPAN =
      Pattern.compile("[\\[,](\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?(?=[,%\\]])");
  private static final Pattern TASK = Pattern.compile("\\d{1,9}");

  private final JobRecord waiting;
  private final List<Span> spans;

  private ArrayRange(JobRecord waiting) {
    this.waiting = waiting;
    this.spans = spans(waiting.id());
  }

  /** The range that this record stands for while it waits; null for any other record. */
  public static @Nullable ArrayRange of(JobRecord record) {
    boolean ended = record.state() != null && record.state().finished();
    return record.id().contains("_[") && !ended ? new ArrayRange(record) : null;
  }

  /** The number of the array that an id belongs to, or null. */
  public static @Nullable String arrayOf(String id) {
    int mark = id.indexOf('_');
    return mark < 0 ? null : id.substring(0, mark);
  }

  /**
   * Whether the other record shows that the array has moved on since: it is one of these tasks, or
   * what was left of them later. This does not depend on which of the two arrived first.
   */
  public boolean replacedBy(JobRecord other) {
    boolean earlierArray =
        other.submit() != null
            && waiting.submit() != null
            && other.submit().isBefore(waiting.submit());
    if (earlierArray
        || !other.cluster().equals(waiting.cluster())
        || !mayBeReplacedBy(other.id())) {
      return false;
    }
    if (of(other) == null) {
      return true;
    }
    List<Span> rest = spans(other.id());
    long first = rest.get(0).from();
    return first > spans.get(0).from() || size(rest) < size(spans);
  }

  /** The part of {@link #replacedBy} that needs only an id. */
  public boolean mayBeReplacedBy(String id) {
    String array = arrayOf(id);
    if (array == null || !array.equals(arrayOf(waiting.id()))) {
      return false;
    }
    String tasks = id.substring(array.length() + 1);
    if (TASK.matcher(tasks).matches()) {
      return contains(Long.parseLong(tasks));
    }
    List<Span> rest = spans(id);
    return !rest.isEmpty() && contains(rest.get(0).from());
  }

  private boolean contains(long task) {
    return spans.stream()
        .anyMatch(
            span ->
                task >= span.from()
                    && task <= span.to()
                    && (task - span.from()) % span.stride() == 0);
  }

  private static long size(List<Span> spans) {
    return spans.stream().mapToLong(span -> (span.to() - span.from()) / span.stride() + 1).sum();
  }

  /** sacct cuts a long list short, so this is what can be seen of it. */
  private static List<Span> spans(String id) {
    List<Span> spans = new ArrayList<>();
    Matcher span = SPAN.matcher(id);
    while (span.find()) {
      long from = Long.parseLong(span.group(1));
      long to = span.group(2) == null ? from : Long.parseLong(span.group(2));
      spans.add(new Span(from, to, span.group(3) == null ? 1 : Long.parseLong(span.group(3))));
    }
    return spans;
  }

  private record Span(long from, long to, long stride) {}
}
