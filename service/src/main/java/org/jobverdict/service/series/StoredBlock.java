package org.jobverdict.service.series;

import io.r2dbc.spi.Readable;
import java.util.function.Predicate;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.database.Cells;

/** A row of a tier or of the inbox. The step is 0 for readings. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record StoredBlock(long hour, int step, boolean partial, byte[] data) {

  static StoredBlock of(Readable row) {
    return new StoredBlock(
        Cells.whole(row, "hour"),
        Cells.number(row, "step"),
        Cells.flag(row, "partial"),
        Cells.bytes(row, "data"));
  }

  RolledHour rolledUp(String node, Predicate<SeriesKey> wanted) {
    return RolledHour.read(node, step, data, wanted);
  }
}
