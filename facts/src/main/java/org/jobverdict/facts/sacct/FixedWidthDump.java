package org.jobverdict.facts.sacct;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.Problems;
import org.jspecify.annotations.Nullable;

/** Rows as sacct prints them by default: padded to a width in bytes, and cut with a "+". */
final class FixedWidthDump implements Dump {
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final Pattern WIDTH = Pattern.compile("%[-+]?(\\d{1,4})$");
  private static final int MAX_BREAKS = 20;

  /** A cut name is still of use, and a cut id or state is dealt with where it is parsed. */
  private static final Set<Kind> READABLE_WHEN_CUT =
      EnumSet.of(Kind.TEXT, Kind.WORD, Kind.ID, Kind.STATE);

  private final Layout layout;
  private final List<Span> spans;
  private final RowReader rows;
  private final Problems problems;
  private final Set<Column> reportedCut = EnumSet.noneOf(Column.class);

  private record Span(int from, int to) {}

  private FixedWidthDump(Layout layout, List<Span> spans, RowReader rows, Problems problems) {
    this.layout = layout;
    this.spans = spans;
    this.rows = rows;
    this.problems = problems;
  }

  /** Null unless the second line is the rule of dashes under a header. */
  static @Nullable FixedWidthDump under(Line header, Line rule, RowReader rows, Problems problems) {
    if (!rule.text().contains("--") || !rule.text().chars().allMatch(c -> c == '-' || c == ' ')) {
      return null;
    }
    List<Span> spans = new ArrayList<>();
    List<String> names = new ArrayList<>();
    Matcher dashes = DASHES.matcher(rule.text());
    while (dashes.find()) {
      spans.add(new Span(dashes.start(), dashes.end()));
      names.add(header.byteSlice(dashes.start(), dashes.end()));
    }
    Layout layout = new Layout(names);
    return layout.hasId() ? new FixedWidthDump(layout, spans, rows, problems) : null;
  }

  /**
   * For {@code --noheader}; null if a column has neither a width of its own nor one that we know.
   */
  static @Nullable FixedWidthDump of(List<String> columns, RowReader rows, Problems problems) {
    List<Span> spans = new ArrayList<>();
    int from = 0;
    for (String name : columns) {
      Matcher given = WIDTH.matcher(name);
      Column column = Column.named(name);
      int width =
          given.find() ? Integer.parseInt(given.group(1)) : column == null ? 0 : column.width();
      if (width == 0) {
        return null;
      }
      spans.add(new Span(from, from + width));
      from += width + 1;
    }
    return new FixedWidthDump(new Layout(columns), spans, rows, problems);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Row read(Line first, Lines following) throws IOException {
    Line line = first;
    int taken = 0;
    while (taken < MAX_BREAKS && brokenInText(line)) {
      Line next = following.peek(taken);
      if (next == null || line.byteLength() + 1 + next.byteLength() > width() + 1) {
        break;
      }
      line = line.joinedWith(next);
      taken++;
    }
    List<String> values = values(line);
    List<Column> cut = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Column column = layout.column(i);
      if (column != null
          && values.get(i).endsWith("+")
          && !readableWhenCut(column, values.get(i))) {
        values.set(i, "");
        cut.add(column);
      }
    }
    Row row = rows.read(layout, values);
    following.skip(taken);
    for (Column column : cut) {
      if (reportedCut.add(column)) {
        problems.warning(
            line.number(),
            column.title()
                + " was cut to fit its column, and counts as unknown wherever it is; run sacct with -P");
      }
    }
    return row;
  }

  @Override
  public boolean resemblesRow(Line line) {
    Span id = spans.get(layout.position(layout.idColumn()));
    return JobId.parse(line.byteSlice(id.from(), id.to()).strip()) != null;
  }

  private static boolean readableWhenCut(Column column, String value) {
    return READABLE_WHEN_CUT.contains(column.kind())
        && !value.startsWith("JS1:")
        && column != Column.CLUSTER;
  }

  private int width() {
    return spans.get(spans.size() - 1).to();
  }

  private boolean brokenInText(Line line) {
    for (int i = 0; i < spans.size(); i++) {
      if (line.byteLength() > spans.get(i).from() && line.byteLength() < spans.get(i).to()) {
        return layout.kind(i) == Kind.TEXT;
      }
    }
    return false;
  }

  /**
   * An editor that replaced a cut character leaves a line that is right in characters, if at all.
   */
  private List<String> values(Line line) {
    List<String> values = new ArrayList<>();
    for (Slicing slicing : List.<Slicing>of(line::byteSlice, line::slice)) {
      values.clear();
      boolean aligned = slicing.slice(width(), Integer.MAX_VALUE).isBlank();
      for (int i = 0; i < spans.size(); i++) {
        Span span = spans.get(i);
        String cell = slicing.slice(span.from(), span.to());
        values.add(cell.strip());
        aligned &=
            slicing.slice(span.to(), span.to() + 1).isBlank()
                && (layout.kind(i) == Kind.TEXT || atAnEdge(cell, span));
      }
      if (aligned) {
        return values;
      }
    }
    throw new BadRecordException("the line does not fit the columns; run sacct with -P");
  }

  /**
   * sacct sets a value flush left or flush right, so one that floats was cut off or has shifted.
   */
  private static boolean atAnEdge(String cell, Span span) {
    return cell.isBlank()
        || !cell.startsWith(" ")
        || (cell.length() == span.to() - span.from() && !cell.endsWith(" "))
        || !cell.chars().allMatch(c -> c < 128);
  }

  private interface Slicing {
    String slice(int from, int to);
  }
}
