package org.jobverdict.service.metrics;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.Collection;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;

/** Names a run of one cluster by its start. */
record RunKey(String id, Instant start) {
  /** The runs of {@link #bind}, as a table. */
  static final String GIVEN =
      "(select * from unnest(cast(:ids as text[]), cast(:starts as timestamptz[])))";

  /** From a row with the columns {@code id} and {@code started_at}. */
  static RunKey of(Readable row) {
    return new RunKey(Cells.text(row, "id"), Cells.time(row, "started_at"));
  }

  static DatabaseClient.GenericExecuteSpec bind(
      DatabaseClient.GenericExecuteSpec statement, String cluster, Collection<RunKey> keys) {
    return statement
        .bind("cluster", cluster)
        .bind("ids", keys.stream().map(RunKey::id).toArray(String[]::new))
        .bind("starts", keys.stream().map(RunKey::start).toArray(Instant[]::new));
  }
}
