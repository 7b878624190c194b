package org.jobverdict.service.metrics;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table of measurements, whose columns say what the components mean.
 *
 * @param readings no two of one source have a metric of the same name
 */
record Measurement(
    RunKey run,
    int basis,
    Instant until,
    boolean finished,
    Instant measuredAt,
    int rounds,
    List<Reading> readings) {
  /** What is known after a run was asked for once more. */
  static Measurement after(
      @Nullable Measurement before, Run run, List<Reading> answers, Instant now) {
    List<Reading> readings = before == null ? List.of() : before.readings;
    for (Reading answer : answers) {
      readings = answer.addTo(readings);
    }
    int rounds = before == null || before.finished != run.finished() ? 1 : before.rounds + 1;
    return new Measurement(run.key(), run.basis(), run.to(), run.finished(), now, rounds, readings);
  }
}
