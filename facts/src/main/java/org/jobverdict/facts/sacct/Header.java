package org.jobverdict.facts.sacct;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;
import org.jspecify.annotations.Nullable;

/**
 * The header of a delimited dump.
 *
 * @param padding empty cells after the last name
 * @param quoted whether the names are in quotes
 * @param wrapped whether a spreadsheet that never saw the delimiter saved the lines as CSV
 */
record Header(Layout layout, Splitter splitter, int padding, boolean quoted, boolean wrapped) {
  /** How far below a line a header may stand for that line to be its title. */
  static final int TITLE_LINES = 4;

  private static final int MAX_LENGTH = 8192;
  private static final int MAX_CANDIDATES = 16;
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[^A-Za-z0-9]+");
  private static final Splitter COMMA = new Splitter(",");

  /** The header that a line is, if it names a job id column; else null. */
  static @Nullable Header of(String text, @Nullable String delimiter) {
    Header header = text.toLowerCase(Locale.ROOT).contains("job") ? best(text, delimiter) : null;
    if (header == null || !header.layout.hasId()) {
      return null;
    }
    // One name among other words is more likely prose or code, unless sacct's own mark parts them.
    boolean lone = header.layout.known() == 1 && header.layout.size() > 1;
    return lone
            && !List.of("|", ",", ";", "\t").contains(header.splitter.delimiter())
            && delimiter == null
        ? null
        : header;
  }

  /** Whether the line is a header of sacct's in all but the job id. */
  static boolean lacksOnlyId(String text, @Nullable String delimiter) {
    Header header = best(text, delimiter);
    return header != null
        && header.layout.known() >= 3
        && header.layout.known() * 2 > header.layout.size();
  }

  /** Whether one of so many coming lines, from the given one on, is a header. */
  static boolean comesWithin(Lines lines, int from, int count) throws IOException {
    for (int i = from; i < from + count; i++) {
      Line line = lines.peek(i);
      if (line != null && of(line.text(), null) != null) {
        return true;
      }
    }
    return false;
  }

  /** The runs of marks in a line, and the single marks, any of which may be its delimiter. */
  static Set<String> candidates(String text) {
    Set<String> candidates = new LinkedHashSet<>();
    Matcher marks = BETWEEN_NAMES.matcher(text);
    while (marks.find() && candidates.size() < MAX_CANDIDATES) {
      String run = marks.group().replace("\"", "");
      String bare = run.replace(" ", "");
      if (!run.isEmpty()) {
        candidates.add(bare.isEmpty() ? " " : bare);
        candidates.add((bare.isEmpty() ? run : bare).substring(0, 1));
      }
    }
    return candidates;
  }

  /** Undoes the quotes and the padding that CSV put round a line, cut at its commas or not. */
  static String unwrap(String text) {
    List<String> cells = COMMA.any(text);
    return String.join(",", cells.subList(0, cells.size() - Splitter.trailingBlanks(cells)));
  }

  private static @Nullable Header best(String text, @Nullable String delimiter) {
    if (text.length() > MAX_LENGTH || text.contains("sacct ")) {
      return null;
    }
    Header best = best(text, delimiter, false);
    if (text.endsWith(",") || text.startsWith("\"")) {
      Header unwrapped = best(unwrap(text), delimiter, true);
      if (unwrapped != null
          && (best == null
              || unwrapped.layout.known() > best.layout.known()
              || (unwrapped.layout.known() == best.layout.known()
                  && !best.splitter.delimiter().equals(",")
                  && text.endsWith(",")))) {
        return unwrapped;
      }
    }
    return best;
  }

  private static @Nullable Header best(String text, @Nullable String delimiter, boolean wrapped) {
    Set<String> candidates =
        delimiter == null ? candidates(text) : new LinkedHashSet<>(Set.of(delimiter));
    candidates.add("|");
    Header best = null;
    for (String candidate : candidates) {
      Splitter splitter = new Splitter(candidate);
      List<String> names = splitter.any(text);
      int padding = Splitter.trailingBlanks(names);
      Layout layout = new Layout(names.subList(0, names.size() - padding));
      // Prose has blanks too, so with those most words must be names of columns.
      boolean plausible = !candidate.equals(" ") || layout.known() * 2 > layout.size();
      if (plausible && layout.known() > (best == null ? 0 : best.layout.known())) {
        best = new Header(layout, splitter, padding, splitter.hasQuotedCell(text), wrapped);
      }
    }
    return best;
  }
}
