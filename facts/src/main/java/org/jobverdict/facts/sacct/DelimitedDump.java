package org.jobverdict.facts.sacct;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.Problems;
import org.jspecify.annotations.Nullable;

/** Rows as {@code sacct -P} and {@code -p} print them, or as a spreadsheet saves those. */
final class DelimitedDump implements Dump {
  private static final int MAX_ROW_LINES = 1000;
  private static final String TOO_MANY_LINES = "the row spans more than the limit of 1,000 lines";

  private static final int MAX_JOINS_TRIED = 20;
  private static final int SAMPLE_LINES = 20;

  /** Submit lines that carry a script, so that a line break in them is no surprise. */
  private static final Pattern CARRIES_SCRIPT =
      Pattern.compile("--wrap|\\b(?:\\w*sh|python\\S*|perl|Rscript) -\\w*[ce] ");

  private final Layout layout;
  private final Splitter splitter;
  private final RowReader rows;
  private final Problems problems;
  private final boolean spreadsheet;
  private final boolean wrapped;

  /** Empty cells after the last column: one from {@code -p}, any number from a spreadsheet. */
  private final int padding;

  DelimitedDump(Header header, RowReader rows, Problems problems, Lines following)
      throws IOException {
    this.layout = header.layout();
    this.splitter = header.splitter();
    this.rows = rows;
    this.problems = problems;
    this.spreadsheet = header.quoted() || List.of(",", ";", "\t").contains(splitter.delimiter());
    this.wrapped = header.wrapped();
    this.padding = padding(header.padding(), following);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Row read(Line line, Lines following) throws IOException {
    String text = textOf(line);
    if (spreadsheet && splitter.hasQuotedCell(text)) {
      Row row = quotedRow(text, following);
      if (row != null) {
        return row;
      }
    }
    List<String> cells = splitter.plain(text);
    Reading reading;
    try {
      reading = reading(cells);
    } catch (BadRecordException fault) {
      reading = brokenOverLines(cells, following);
      if (reading == null) {
        throw fault;
      }
    }
    return withRestOfLastValue(reading, line, following);
  }

  /**
   * A line that was read without those around it.
   *
   * @param bareId its id if that names no step, in which case the row above may make it one
   */
  record Guess(Reading reading, @Nullable String bareId) {}

  /** A reader for {@link #guess}, which another thread may take over. */
  RowReader detachedRows() {
    return rows.detached();
  }

  /** Null unless the line is a row of just the expected cells. Any thread may call it. */
  @Nullable Guess guess(Line line, RowReader detached) {
    String text = textOf(line);
    if (spreadsheet && splitter.hasQuotedCell(text)) {
      return null;
    }
    List<String> cells = splitter.plain(text);
    if (cells.size() != layout.size() + padding
        || (padding > 0 && Splitter.trailingBlanks(cells) < padding)) {
      return null;
    }
    try {
      List<String> values = without(padding, cells);
      Reading reading = new Reading(detached.read(layout, values), values, padding > 0);
      return new Guess(reading, RowReader.bareId(reading.row(), layout, values));
    } catch (BadRecordException fault) {
      return null;
    }
  }

  /** Gives what {@link #read(Line, Lines)} would. */
  Row read(Guess guess, Line line, Lines following) throws IOException {
    return guess.bareId() != null && rows.standsUnder(guess.bareId())
        ? read(line, following)
        : withRestOfLastValue(guess.reading(), line, following);
  }

  @Override
  public boolean resemblesRow(Line line) {
    List<String> cells = splitter.any(textOf(line));
    int id = layout.position(layout.idColumn());
    return cells.size() > Math.max(2, layout.size() / 2)
        || (cells.size() > Math.max(1, id) && JobId.parse(Cells.strip(cells.get(id))) != null);
  }

  /** A row, its values, and whether a delimiter closed the last of them. */
  record Reading(Row row, List<String> values, boolean closed) {}

  private String textOf(Line line) {
    String text = line.text();
    boolean oneCell = !spreadsheet && text.startsWith("\"") && text.endsWith("\"");
    return wrapped || oneCell ? Header.unwrap(text) : text;
  }

  /** The rows have the last word, since a header is often added by hand. */
  private int padding(int ofHeader, Lines following) throws IOException {
    int closed = 0;
    int open = 0;
    int closedParts = 0;
    for (int i = 0; i < SAMPLE_LINES; i++) {
      Line line = following.peek(i);
      List<String> cells = line == null ? List.of() : splitter.any(textOf(line));
      if (cells.size() > layout.size() && Splitter.trailingBlanks(cells) > 0) {
        closed++;
      } else if (cells.size() == layout.size()) {
        open++;
      } else if (cells.size() > 1 && Splitter.trailingBlanks(cells) > 0) {
        closedParts++;
      }
    }
    // One row proves nothing: from -P, one whose name holds a delimiter can look closed.
    if (ofHeader == 0) {
      return closed > 1 && open == 0 ? 1 : 0;
    }
    return closed + closedParts == 0 && open > 2 ? 0 : ofHeader;
  }

  /** Tries the expected padding first, then less, then more. */
  private Reading reading(List<String> cells) {
    int spare = cells.size() - layout.size();
    if (spare < 0) {
      throw wrongCount(cells);
    }
    int blanks = Math.min(spare, spare == 0 ? 0 : Splitter.trailingBlanks(cells));
    int expected = Math.min(blanks, padding);
    BadRecordException first = null;
    for (int attempt = 0; attempt <= Math.min(blanks, expected + 1); attempt++) {
      int dropped = attempt <= expected ? expected - attempt : blanks;
      try {
        List<String> values = values(without(dropped, cells));
        return new Reading(rows.read(layout, values), values, dropped > 0);
      } catch (BadRecordException fault) {
        first = first == null ? fault : first;
      }
    }
    throw first == null ? wrongCount(cells) : first;
  }

  private static List<String> without(int last, List<String> cells) {
    return last == 0 ? cells : cells.subList(0, cells.size() - last);
  }

  private List<String> values(List<String> cells) {
    if (cells.size() == layout.size()) {
      return cells;
    }
    List<String> values = Aligner.align(layout, splitter.delimiter(), cells);
    if (values == null) {
      throw wrongCount(cells);
    }
    return values;
  }

  private BadRecordException wrongCount(List<String> cells) {
    int found = cells.size() - Math.min(padding, Splitter.trailingBlanks(cells));
    return new BadRecordException("expected " + layout.size() + " fields, but found " + found);
  }

  /** Null if the quotes are not CSV's, but a user's own. */
  private @Nullable Row quotedRow(String firstLine, Lines following) throws IOException {
    StringBuilder text = new StringBuilder(firstLine);
    long quotes = quotes(firstLine);
    int taken = 0;
    while (quotes % 2 == 1 && taken < MAX_ROW_LINES) {
      Line next = following.peek(taken++);
      if (next == null || (quotes(next.text()) == 0 && readsAlone(next))) {
        return null;
      }
      text.append('\n').append(next.text());
      quotes += quotes(next.text());
    }
    List<String> cells = splitter.quoted(text.toString());
    if (cells == null) {
      return null;
    }
    Row row = reading(cells).row();
    following.skip(taken);
    return row;
  }

  private static long quotes(String text) {
    return text.chars().filter(c -> c == '"').count();
  }

  /** A line break in a name or a submit line leaves the rest of the row on later lines. */
  private @Nullable Reading brokenOverLines(List<String> firstCells, Lines following)
      throws IOException {
    if (!reachesFreeText(firstCells)) {
      return null;
    }
    List<String> cells = new ArrayList<>(firstCells);
    StringBuilder open = new StringBuilder(cells.remove(cells.size() - 1));
    int tried = 0;
    for (int taken = 0; tried < MAX_JOINS_TRIED; taken++) {
      Line next = following.peek(taken);
      if (next == null
          || next.tooLong()
          || startsWithId(next)
          || readsAlone(next)
          || isHeader(next)) {
        return null;
      }
      List<String> more = splitter.plain(textOf(next));
      if (more.size() >= layout.size() && Splitter.trailingBlanks(more) == more.size()) {
        return null;
      }
      if (taken + 1 == MAX_ROW_LINES) {
        throw new BadRecordException(TOO_MANY_LINES);
      }
      open.append('\n').append(more.get(0));
      for (String cell : more.subList(1, more.size())) {
        cells.add(open.toString());
        open = new StringBuilder(cell);
      }
      if (more.size() > 1 && cells.size() + 1 >= layout.size()) {
        tried++;
        List<String> whole = new ArrayList<>(cells);
        whole.add(open.toString());
        Reading reading = soundReading(whole);
        if (reading != null) {
          following.skip(taken + 1);
          return reading;
        }
      }
    }
    return null;
  }

  private boolean reachesFreeText(List<String> cells) {
    for (int column = 0; column < Math.min(cells.size(), layout.size()); column++) {
      Kind kind = layout.kind(column);
      if (kind == Kind.TEXT || kind.canHold(splitter.delimiter())) {
        return true;
      }
      if (!kind.fits(Cells.strip(cells.get(column)))) {
        return false;
      }
    }
    return false;
  }

  /** Null unless the cells make a row with line breaks in free text alone. */
  private @Nullable Reading soundReading(List<String> cells) {
    try {
      Reading reading = reading(cells);
      for (int column = 0; column < layout.size(); column++) {
        if (layout.kind(column) != Kind.TEXT && reading.values().get(column).contains("\n")) {
          return null;
        }
      }
      return reading;
    } catch (BadRecordException fault) {
      return null;
    }
  }

  private boolean readsAlone(Line line) {
    return soundReading(splitter.plain(textOf(line))) != null;
  }

  /** Whether the line has a row's length, or starts with what a row has before its free text. */
  private boolean startsRow(Line line) {
    List<String> cells = splitter.plain(textOf(line));
    return cells.size() >= layout.size() + padding
        || (cells.size() > 2 && layout.kind(0) != Kind.TEXT && reachesFreeText(cells));
  }

  private boolean startsWithId(Line line) {
    int end = line.text().indexOf(splitter.delimiter());
    return layout.kind(0) == Kind.ID
        && end > 0
        && JobId.parse(line.text().substring(0, end)) != null;
  }

  private static boolean isHeader(Line line) {
    return Header.of(line.text(), null) != null;
  }

  /** Where free text comes last, only the next row shows where it ends. */
  private Row withRestOfLastValue(Reading reading, Line line, Lines following) throws IOException {
    int last = layout.size() - 1;
    String value = reading.values().get(last);
    if (layout.kind(last) != Kind.TEXT || reading.closed() || value.isEmpty()) {
      return reading.row();
    }
    Line below = following.peek(0);
    if (below == null || startsWithId(below)) {
      return reading.row();
    }
    boolean expected = padding > 0 || CARRIES_SCRIPT.matcher(value).find();
    StringBuilder whole = new StringBuilder(value);
    int taken = 0;
    for (Line next = following.peek(0); next != null; next = following.peek(taken)) {
      if (next.tooLong()
          || startsWithId(next)
          || startsRow(next)
          || (!expected && resemblesRow(next))
          || next.terminalNoise()
          || Header.comesWithin(following, taken, expected ? 1 : Header.TITLE_LINES)) {
        break;
      }
      if (taken + 1 == MAX_ROW_LINES) {
        // Blank lines between two rows are no part of either.
        if (!whole.substring(value.length()).isBlank()) {
          problems.error(line.number(), TOO_MANY_LINES);
        }
        break;
      }
      whole.append('\n').append(textOf(next));
      taken++;
    }
    String text = whole.toString().stripTrailing();
    if (text.length() <= value.length()) {
      return reading.row();
    }
    if (!expected) {
      problems.warning(
          line.number() + 1,
          "this is no row, so it was read as more of the last field of line " + line.number());
    }
    following.skip(taken);
    List<String> values = new ArrayList<>(reading.values());
    boolean closed = padding > 0 && text.endsWith(splitter.delimiter());
    values.set(
        last, closed ? text.substring(0, text.length() - splitter.delimiter().length()) : text);
    return rows.read(layout, values);
  }
}
