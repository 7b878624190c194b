package org.jobverdict.service.jobs;

import java.util.List;
import java.util.function.Function;

/**
 * A verdict names every node of its job, and records hold its script, so a page of rows is bounded
 * in bytes as well as number.
 */
final class PageBytes {
  static final String OF_ROW = "octet_length(verdict) + octet_length(records)";

  /** The column by which rows are measured. */
  static final String SIZE = OF_ROW + " as bytes";

  static final int MAX = 8 << 20;

  private static final int MOST_BYTES_PER_CHARACTER = 3;

  private PageBytes() {}

  /**
   * A query for the first of some rows of the table of jobs, up to the one that passes the limit.
   *
   * @param rows a query that selects what the columns need and {@link #SIZE}, in that order
   */
  static String limit(String columns, String rows, String order) {
    return ("select %s from (select *, sum(bytes) over (order by %s rows unbounded preceding)"
            + " - bytes as bytes_before from (%s) page) job where bytes_before < %d order by %2$s")
        .formatted(columns, order, rows, MAX);
  }

  /** False only if the limit cannot have cut this page short. */
  static <T> boolean mayBeCut(List<T> page, Function<T, StoredRun> runOf) {
    return page.stream()
                .map(runOf)
                .mapToLong(run -> (long) run.verdictJson().length() + run.recordsJson().length())
                .sum()
            * MOST_BYTES_PER_CHARACTER
        >= MAX;
  }
}
