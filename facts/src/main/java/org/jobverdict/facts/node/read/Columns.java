package org.jobverdict.facts.node.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jobverdict.facts.text.BadRecordException;
import org.jspecify.annotations.Nullable;

/** The header of a table of nodes, and the splitting of rows under it. */
final class Columns {
  private static final char BLANKS = ' ';
  private static final int MAX_HEADER_LENGTH = 8192;

  private final String header;
  private final char separator;
  private final List<Span> titles;
  private final List<Column> columns = new ArrayList<>();
  private final Map<Column, Integer> places = new EnumMap<>(Column.class);

  private record Span(int from, int to) {}

  /** The cells of one row, without their padding. */
  final class Row {
    private final List<String> cells;

    private Row(List<String> cells) {
      this.cells = cells;
    }

    /** Empty if there is no such column. */
    String get(Column column) {
      return has(column) ? cells.get(place(column)) : "";
    }
  }

  private Columns(String header, char separator) {
    this.header = header;
    this.separator = separator;
    this.titles = spans(header);
    for (Span title : titles) {
      Column column = Column.titled(cut(header, title).replace("\"", ""));
      // Of the two STATE columns of %all, the later is the longer.
      places.put(column, columns.size());
      columns.add(column);
    }
  }

  /** Null unless the line is the header of a table that names nodes. */
  static @Nullable Columns of(String line) {
    if (line.length() > MAX_HEADER_LENGTH || line.toUpperCase(Locale.ROOT).contains("JOBID")) {
      return null;
    }
    for (char separator : new char[] {'|', '\t', ';', ',', BLANKS}) {
      Columns columns = line.indexOf(separator) < 0 ? null : new Columns(line, separator);
      if (columns != null && columns.has(columns.hosts()) && columns.isHeader()) {
        return columns;
      }
    }
    return null;
  }

  /** A command line such as "sinfo -O nodelist,state" names columns too. */
  private boolean isHeader() {
    return !header.matches(".*\\b(?:sinfo|sacctmgr) .*")
        && columns.stream().filter(column -> column != Column.OTHER).count() > 1;
  }

  boolean has(Column column) {
    return places.containsKey(column);
  }

  private int place(Column column) {
    return places.getOrDefault(column, -1);
  }

  /** Slurm's name for a node is the one that jobs use, and need not be its host name. */
  Column hosts() {
    return has(Column.NODELIST) ? Column.NODELIST : Column.HOSTNAMES;
  }

  Column first() {
    return columns.get(0);
  }

  Column last() {
    return columns.get(columns.size() - 1);
  }

  boolean repeatedIn(String line) {
    return line.strip().equals(header.strip());
  }

  /** Whether padding or a closing separator shows that the line has all of its last cell. */
  boolean closes(String line, int byteLength) {
    if (separator == BLANKS) {
      return header.endsWith(" ") && byteLength == header.length();
    }
    String mark = String.valueOf(separator);
    // A separator within a reason would make up for one that was cut off.
    return !has(Column.REASON)
        && header.stripTrailing().endsWith(mark)
        && line.endsWith(mark)
        && line.chars().filter(c -> c == separator).count() == columns.size();
  }

  /** Whether the table is padded, and the column only as wide as its title. */
  boolean narrow(Column column) {
    return separator == BLANKS
        && header.contains("  ")
        && has(column)
        && header.matches("(?i).*\\S " + column.name() + "(?: .*)?");
  }

  /**
   * Whether the column has a fixed width, at which sinfo cuts text, and the cell takes all of it.
   */
  boolean fills(Column column, String cell) {
    int place = place(column);
    Span title = titles.get(place);
    boolean last = place == titles.size() - 1;
    int next = last ? header.length() : titles.get(place + 1).from();
    int end = separator == BLANKS || (last && header.endsWith(" ")) ? next : title.to();
    int spare = end - title.from() - cell.length();
    return header.startsWith("  ", end - 2)
        && (spare == 0 || (spare == 1 && separator == BLANKS && !last));
  }

  Row row(List<String> cells) {
    if (cells.size() != columns.size()) {
      throw new BadRecordException(
          "the row has " + cells.size() + " cells under " + columns.size() + " titles");
    }
    return new Row(cells);
  }

  /** The cells of a line, which may be too few or too many for {@link #row}. */
  List<String> split(String line) {
    List<String> cells = separator != BLANKS && line.indexOf('"') >= 0 ? quoted(line) : null;
    if (cells != null) {
      return cells;
    }
    List<Span> spans = spans(line);
    int blank = separator == BLANKS ? blankReservation(line, spans.size()) : -1;
    int surplus = spans.size() - columns.size() + (blank < 0 ? 0 : 1);
    if (surplus == -1 && separator != BLANKS && line.stripTrailing().endsWith("" + separator)) {
      spans.add(new Span(0, 0));
    }
    int wide = surplus > 0 ? takerOfSurplus() : -1;
    cells = new ArrayList<>(columns.size());
    for (int i = 0; i < spans.size(); i++) {
      if (cells.size() == blank) {
        cells.add("");
      }
      int from = spans.get(i).from();
      i += cells.size() == wide ? surplus : 0;
      cells.add(cut(line, new Span(from, spans.get(i).to())));
    }
    if (cells.size() == blank) {
      cells.add("");
    }
    return cells;
  }

  int size() {
    return columns.size();
  }

  /** The one column that sinfo leaves blank; -1 if it is absent or filled. */
  private int blankReservation(String line, int cells) {
    int place = place(Column.RESERVATION);
    if (place < 0) {
      return -1;
    }
    boolean blank =
        (has(Column.REASON) && header.contains("  "))
            ? cut(line, titles.get(place)).isEmpty()
            : cells < columns.size();
    return blank ? place : -1;
  }

  /** Between blanks or bars, a reason is the likeliest; between commas, nothing is guessed. */
  private int takerOfSurplus() {
    if (separator != ',' && has(Column.REASON)) {
      return place(Column.REASON);
    }
    List<Column> takers = columns.stream().filter(column -> column.mayHold(separator)).toList();
    return takers.size() == 1 ? columns.indexOf(takers.get(0)) : -1;
  }

  /** A separator at the end of the line starts no cell. */
  private List<Span> spans(String line) {
    List<Span> spans = new ArrayList<>();
    int length = separator == '\t' ? line.length() : line.stripTrailing().length();
    int from = 0;
    int depth = 0;
    for (int at = 0; at <= length; at++) {
      char c = at < length ? line.charAt(at) : separator;
      if (separator == ',') {
        depth = c == '[' ? 1 : (c == ']' || at == length) ? 0 : depth;
      }
      if (depth == 0 && (c == separator || (separator == BLANKS && c == '\t'))) {
        if (at > from || (separator != BLANKS && at < length)) {
          spans.add(new Span(from, at));
        }
        from = at + 1;
      }
    }
    return spans;
  }

  /** As a spreadsheet saves it; null if the quotes are only a part of some text. */
  private @Nullable List<String> quoted(String line) {
    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(separator).setTrim(true).get();
    try (CSVParser parser = CSVParser.parse(line, format)) {
      List<String> cells = parser.iterator().next().toList();
      boolean closed = cells.size() == size() + 1 && cells.get(size()).isEmpty();
      return cells.size() == size() || closed ? cells.subList(0, size()) : null;
    } catch (IOException | UncheckedIOException e) {
      return null;
    }
  }

  private static String cut(String line, Span span) {
    return line.substring(Math.min(span.from(), line.length()), Math.min(span.to(), line.length()))
        .strip();
  }
}
