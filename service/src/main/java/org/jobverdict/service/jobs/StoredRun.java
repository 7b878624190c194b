package org.jobverdict.service.jobs;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.RecordMerge;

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
    String verdictJson) {

  static final String COLUMNS =
      "id, run, listed_at, verdict_number, records, attributes::text, verdict";

  static StoredRun of(Readable row) {
    return new StoredRun(
        column(row, 0, String.class),
        column(row, 1, Integer.class),
        column(row, 2, Instant.class),
        column(row, 3, Long.class),
        column(row, 4, String.class),
        column(row, 5, String.class),
        column(row, 6, String.class));
  }

  static <T> T column(Readable row, int index, Class<T> type) {
    return Objects.requireNonNull(row.get(index, type));
  }

  /** The job as the rules saw it. */
  public JobRecord job() {
    JobRecord.Builder job = RecordMerge.merge(records()).toBuilder();
    job.attributes = attributes();
    return job.build();
  }

  List<JobRecord> records() {
    return StoredJson.records(recordsJson);
  }

  Map<String, String> attributes() {
    return StoredJson.texts(attributesJson);
  }
}
