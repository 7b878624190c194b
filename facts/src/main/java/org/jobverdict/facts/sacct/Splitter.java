package org.jobverdict.facts.sacct;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Cuts a line at a delimiter, as sacct joins cells or as a spreadsheet quotes them. */
final class Splitter {
  private final String delimiter;
  private final String quoteAtCell;
  private @Nullable CSVFormat csv;

  Splitter(String delimiter) {
    this.delimiter = delimiter;
    this.quoteAtCell = delimiter + '"';
  }

  String delimiter() {
    return delimiter;
  }

  List<String> plain(String text) {
    if (delimiter.length() == 1) {
      return new PlainCells(text, delimiter.charAt(0));
    }
    List<String> cells = new ArrayList<>(32);
    int from = 0;
    for (int at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, from)) {
      cells.add(text.substring(from, at));
      from = at + delimiter.length();
    }
    cells.add(text.substring(from));
    return cells;
  }

  boolean hasQuotedCell(String text) {
    return text.indexOf('"') >= 0
        && !delimiter.contains("\"")
        && (text.startsWith("\"")
            || text.contains(quoteAtCell)
            || text.contains(delimiter + " \""));
  }

  /** The cells of one CSV record; null if the text is not exactly that. */
  @Nullable List<String> quoted(String text) {
    if (csv == null) {
      csv =
          CSVFormat.RFC4180
              .builder()
              .setDelimiter(delimiter)
              .setIgnoreSurroundingSpaces(!delimiter.isBlank())
              .get();
    }
    try (CSVParser parser = CSVParser.parse(text, csv)) {
      List<CSVRecord> records = parser.getRecords();
      return records.size() == 1 ? records.get(0).toList() : null;
    } catch (IOException | UncheckedIOException e) {
      return null;
    }
  }

  /** Quoted if it can be read so, else plain. */
  List<String> any(String text) {
    List<String> cells = hasQuotedCell(text) ? quoted(text) : null;
    return cells == null ? plain(text) : cells;
  }

  static int trailingBlanks(List<String> cells) {
    int count = 0;
    while (count < cells.size() && cells.get(cells.size() - 1 - count).isBlank()) {
      count++;
    }
    return count;
  }
}
