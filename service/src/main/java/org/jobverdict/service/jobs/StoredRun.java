package org.jobverdict.service.jobs;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.RecordMerge;
import org.jobverdict.service.database.Cells;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table of jobs, as far as judging it again needs.
 *
 * @param run counts the runs of the id from 0, oldest first
 * @param recordsJson what its sources said
 * @param attributesJson its attributes when it was judged
 */
public record StoredRun(
    String id,
    int run,
    Instant listedAt,
    long verdictNumber,
    String recordsJson,
    String attributesJson,
    String verdictJson,
    String outcome,
    @Nullable String conclusion,
    String ruleSet) {

  static final String COLUMNS =
      "id, run, listed_at, verdict_number, records, attributes::text, verdict, outcome, conclusion, rule_set, "
          + Renewals.VERSION;

  static StoredRun of(Readable row) {
    String version = Cells.of(row, 10, String.class);
    return new StoredRun(
        Cells.of(row, 0, String.class),
        Cells.of(row, 1, Integer.class),
        Cells.of(row, 2, Instant.class),
        Cells.of(row, 3, Long.class),
        Cells.of(row, 4, String.class),
        Cells.of(row, 5, String.class),
        Renewals.renewed(Cells.of(row, 6, String.class), Cells.of(row, 9, String.class), version),
        Cells.of(row, 7, String.class),
        row.get(8, String.class),
        version);
  }

  /** What its sources said, merged. {@link Cases} adds what else the rules see. */
  public JobRecord job() {
    return RecordMerge.merge(records());
  }

  List<JobRecord> records() {
    return StoredJson.records(recordsJson);
  }

  Map<String, String> attributes() {
    return StoredJson.texts(attributesJson);
  }
}
