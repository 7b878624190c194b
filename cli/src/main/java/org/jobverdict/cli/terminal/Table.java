package org.jobverdict.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Rows in columns. Where they would not fit the page, prose is cut, then text, never a number. */
public final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST = 6;

  private enum Kind {
    PROSE,
    TEXT,
    NUMBER
  }

  private record Column(String title, Kind kind) {}

  private record Row(List<String> cells, Style style) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  /** Adds columns that are set to the left. */
  public Table text(String... titles) {
    Arrays.stream(titles).forEach(title -> columns.add(new Column(title, Kind.TEXT)));
    return this;
  }

  /** Adds a column of text that is the first to give way. */
  public Table prose(String title) {
    columns.add(new Column(title, Kind.PROSE));
    return this;
  }

  /** Adds columns that are set to the right. */
  public Table numbers(String... titles) {
    Arrays.stream(titles).forEach(title -> columns.add(new Column(title, Kind.NUMBER)));
    return this;
  }

  /** A column whose cells are all empty is left out. */
  public void row(String... cells) {
    row(Style.PLAIN, cells);
  }

  public void row(Style style, String... cells) {
    rows.add(new Row(Arrays.stream(cells).map(SafeText::line).toList(), style));
  }

  void render(BiConsumer<String, Style> lines) {
    int[] widths = widths();
    lines.accept(line(columns.stream().map(Column::title).toList(), widths), Style.FAINT);
    for (Row row : rows) {
      lines.accept(line(row.cells(), widths), row.style());
    }
  }

  private int[] widths() {
    int[] widths = new int[columns.size()];
    int total = 0;
    for (int i = 0; i < widths.length; i++) {
      for (Row row : rows) {
        widths[i] = Math.max(widths[i], Math.min(Page.WIDTH, SafeText.width(row.cells().get(i))));
      }
      if (widths[i] > 0) {
        widths[i] = Math.max(widths[i], columns.get(i).title().length());
        total += GAP.length() + widths[i];
      }
    }
    for (Kind kind : List.of(Kind.PROSE, Kind.TEXT)) {
      for (int widest = widest(kind, widths);
          total > Page.WIDTH && widest >= 0;
          widest = widest(kind, widths)) {
        widths[widest]--;
        total--;
      }
    }
    return widths;
  }

  private int widest(Kind kind, int[] widths) {
    int widest = -1;
    for (int i = 0; i < widths.length; i++) {
      boolean spare =
          columns.get(i).kind() == kind
              && widths[i] > Math.max(NARROWEST, columns.get(i).title().length());
      if (spare && (widest < 0 || widths[i] >= widths[widest])) {
        widest = i;
      }
    }
    return widest;
  }

  private String line(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] > 0) {
        String cell = SafeText.cut(cells.get(i), widths[i]);
        String padding = " ".repeat(widths[i] - SafeText.width(cell));
        line.append(GAP)
            .append(columns.get(i).kind() == Kind.NUMBER ? padding + cell : cell + padding);
      }
    }
    return line.toString().stripTrailing();
  }
}
