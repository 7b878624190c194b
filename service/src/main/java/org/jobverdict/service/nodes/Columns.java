package org.jobverdict.service.nodes;

import io.r2dbc.spi.Readable;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;

/** Reads stretches of time, and makes the arrays that unnest takes. */
final class Columns {
  /** A window of time for each of some nodes. */
  static final String WINDOWS =
      "unnest(cast(:nodes as integer[]), cast(:froms as bigint[]), cast(:tos as bigint[])) as wanted(node, first, last)";

  private Columns() {}

  static Span span(Readable row) {
    return new Span(Cells.whole(row, "valid_from"), Cells.whole(row, "valid_to"));
  }

  /** Binds the table {@link #WINDOWS}. */
  static DatabaseClient.GenericExecuteSpec windows(
      DatabaseClient.GenericExecuteSpec query, Map<Integer, Span> windows) {
    return query
        .bind("nodes", windows.keySet().toArray(Integer[]::new))
        .bind("froms", windows.values().stream().map(Span::from).toArray(Long[]::new))
        .bind("tos", windows.values().stream().map(Span::to).toArray(Long[]::new));
  }

  /** The same window for each node. */
  static Map<Integer, Span> each(Collection<Integer> nodes, Span window) {
    Map<Integer, Span> windows = new TreeMap<>();
    nodes.forEach(node -> windows.put(node, window));
    return windows;
  }
}
