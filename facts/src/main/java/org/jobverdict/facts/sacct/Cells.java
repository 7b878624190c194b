package org.jobverdict.facts.sacct;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Durations;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.Tres;
import org.jspecify.annotations.Nullable;

/**
 * The values of one row, by column. An absent column reads as blank. Complaints name the column.
 */
record Cells(Layout layout, List<String> values, Times times) {

  String text(Column column) {
    int position = layout.position(column);
    return position < 0 ? "" : strip(values.get(position));
  }

  @Nullable String word(Column column) {
    String text = text(column);
    return text.isEmpty() ? null : text;
  }

  <T extends @Nullable Object> T read(Column column, Function<String, T> reading) {
    try {
      return reading.apply(text(column));
    } catch (BadRecordException e) {
      throw e.in(column.title());
    }
  }

  double count(Column column) {
    return read(column, Numbers::count);
  }

  double bytes(Column column) {
    return read(column, text -> Numbers.size(text, 1));
  }

  double cpuTime(Column column) {
    return read(column, Durations::cpuTime);
  }

  /** From the Raw column if there is one, which no spreadsheet takes for a time of day. */
  double wallTime(Column column, Column raw, int secondsPerRawUnit) {
    double seconds = read(raw, text -> Durations.raw(text, secondsPerRawUnit));
    return Double.isNaN(seconds) ? read(column, Durations::wallTime) : seconds;
  }

  @Nullable Instant time(Column column) {
    try {
      return times.parse(text(column));
    } catch (BadRecordException e) {
      throw e.in(column.title());
    }
  }

  Tres tres(Column column) {
    return read(column, Tres::parse);
  }

  /** Text pasted from a web page or a mail brings no-break spaces with it. */
  static String strip(String cell) {
    if (cell.isEmpty()) {
      return cell;
    }
    return (cell.indexOf('\u00a0') < 0 ? cell : cell.replace('\u00a0', ' ')).strip();
  }
}
