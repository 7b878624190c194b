package org.jobverdict.service.authoring;

import io.r2dbc.spi.Readable;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.Sweeps;
import org.jspecify.annotations.Nullable;

/** The part of a verdict that counts as a change: its outcome and its main conclusion. */
record Standing(String outcome, @Nullable String conclusion) {
  static final String COLUMNS = "outcome, conclusion";

  static Standing of(Verdict verdict) {
    return new Standing(
        verdict.outcome().word(), verdict.conclusion() == null ? null : verdict.conclusion().id());
  }

  static Standing of(Readable row) {
    return new Standing(
        Cells.of(row, Sweeps.FIRST_COLUMN, String.class),
        row.get(Sweeps.FIRST_COLUMN + 1, String.class));
  }
}
