package org.jobverdict.facts.node.history;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node's value of a {@link Track}, from a time on.
 *
 * @param value null for a stored change that is to go
 */
public record Change(int node, long at, @Nullable String value) {

  /**
   * What to write so that a report takes its place between its neighbours. Afterwards there is a
   * change exactly where a report differs from the one before, whatever order they came in.
   *
   * @param before the value just before the report
   * @param next the node's next report, which must keep its value; null if there is none
   */
  public static List<Change> toPlace(String before, Change report, @Nullable Change next) {
    Change first = report.unless(before);
    return next == null ? List.of(first) : List.of(first, next.unless(report.value));
  }

  private Change unless(@Nullable String same) {
    return Objects.equals(value, same) ? new Change(node, at, null) : this;
  }
}
