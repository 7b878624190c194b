package org.jobverdict.service.sources;

import static java.util.Objects.requireNonNull;

import io.r2dbc.spi.Readable;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What was last heard of a source: a row of source_status. */
record Heard(
    String cluster,
    String source,
    @Nullable Instant lastSuccess,
    @Nullable Instant dataUpTo,
    @Nullable Instant lastFailure,
    @Nullable String error) {

  /** These are asked only when a job needs them, so a quiet night is no fault of theirs. */
  private static final Set<String> ON_DEMAND = Set.of("prometheus", "influxdb");

  static Heard nothing(String cluster, String source) {
    return new Heard(cluster, source, null, null, null, null);
  }

  static Heard of(Readable row) {
    return new Heard(
        requireNonNull(row.get("cluster", String.class)),
        requireNonNull(row.get("source", String.class)),
        row.get("last_success", Instant.class),
        row.get("data_up_to", Instant.class),
        row.get("last_failure", Instant.class),
        row.get("error", String.class));
  }

  String key() {
    return cluster + " " + source;
  }

  /** The section of the settings that a source such as slurm-nodes belongs to. */
  String section() {
    return source.split("[^a-z]", 2)[0];
  }

  SourceStatus status(Instant now, Instant started, Duration silentAfter) {
    Long lag = dataUpTo == null ? null : Math.max(0, Duration.between(dataUpTo, now).toSeconds());
    Instant since = lastSuccess == null ? started : lastSuccess;
    boolean expected = !ON_DEMAND.contains(section()) && (dataUpTo != null || lastSuccess == null);
    String state = lastSuccess == null ? "waiting" : "ok";
    String fault = error;
    if (error != null) {
      state = "failing";
    } else if (expected && since.plus(silentAfter).isBefore(now)) {
      state = "silent";
      fault = "Nothing has come since " + since + ".";
    }
    return new SourceStatus(cluster, source, state, lastSuccess, dataUpTo, lag, lastFailure, fault);
  }
}
