package org.jobverdict.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Rows in columns. Where they would not fit the page, the widest text is cut, never a number. */
public final class Table {
  private static final String GAP = "  ";

  private record Column(String title, boolean number) {}

  private record Row(List<String> cells, Style style) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  /** Adds columns that are set to the left. */
  public Table text(String... titles) {
    Arrays.stream(titles).forEach(title -> columns.add(new Column(title, false)));
    return this;
  }

  /** Adds columns that are set to the right. One whose cells are all empty is left out. */
  public Table numbers(String... titles) {
    Arrays.stream(titles).forEach(title -> columns.add(new Column(title, true)));
    return this;
  }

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
    for (int widest = widestText(widths);
        total > Page.WIDTH && widest >= 0;
        widest = widestText(widths)) {
      widths[widest]--;
      total--;
    }
    return widths;
  }

  private int widestText(int[] widths) {
    int widest = -1;
    for (int i = 0; i < widths.length; i++) {
      boolean spare = !columns.get(i).number() && widths[i] > columns.get(i).title().length();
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
        line.append(GAP).append(columns.get(i).number() ? padding + cell : cell + padding);
      }
    }
    return line.toString().stripTrailing();
  }
}
