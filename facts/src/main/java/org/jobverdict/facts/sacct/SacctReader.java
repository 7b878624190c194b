package org.jobverdict.facts.sacct;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ClusterMix;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.LineCutter;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** Reads one input of sacct's text: finds each dump's header, and tells rows from what is not. */
public final class SacctReader {
  /** How many lines may stand above the first header or row. */
  private static final int MAX_PREAMBLE = 100;

  private static final Pattern NO_VALUES = Pattern.compile("[^\\p{L}\\p{N}]*");
  private static final Pattern STARTS_LIKE_ROW =
      Pattern.compile("\"?\\d+(?:[_+.]\\w+)?\"?([^\\w./:-]).*\\1.*");

  private final ReadOptions options;
  private final JobTable table;
  private final Problems problems;
  private final RowReader rows;
  private final RowsAhead ahead;
  private final Lines lines;
  private final ClusterMix clusters;
  private final Set<ColumnHint> hints = new LinkedHashSet<>();

  /** Lines above the first header that look like rows. */
  private final List<Long> unheaded = new ArrayList<>();

  private @Nullable String firstFault;

  /** The helpers, if any, share the work on a long input. */
  public SacctReader(
      InputStream in,
      ReadOptions options,
      Times times,
      JobTable table,
      Problems problems,
      @Nullable Executor helpers) {
    this.options = options;
    this.table = table;
    this.problems = problems;
    this.rows = new RowReader(options, times);
    this.ahead = new RowsAhead(new LineCutter(in), helpers);
    this.lines = new Lines(ahead);
    this.clusters = new ClusterMix(options, problems);
  }

  /** Whether the text has a header of sacct's, in any form, on this line. */
  public static boolean isHeader(String line) {
    return Header.of(line, null) != null;
  }

  /** The columns that its dumps lacked, as far as it has read. */
  public Set<ColumnHint> hints() {
    return hints;
  }

  public void read() throws IOException, UnreadableInputException {
    Dump dump = firstDump();
    for (long number : unheaded) {
      problems.error(
          number,
          options.columns().isEmpty()
              ? "this row stands above the first header; name its columns with --columns"
              : "the row does not fit --columns");
    }
    for (Line line = lines.next(); line != null; line = lines.next()) {
      ahead.reach(line);
      try {
        if (line.tooLong()) {
          problems.error(line.number(), Lines.TOO_LONG);
        } else if (!line.text().isBlank()) {
          add(ahead.row(dump, line, lines), line);
        }
      } catch (BadRecordException fault) {
        Dump next = headedBy(line);
        if (next != null) {
          dump = next;
        } else if (!harmless(line, dump)) {
          problems.error(line.number(), fault.getMessage());
        }
      }
    }
  }

  private void add(Row row, Line line) {
    rows.passed(row);
    if (row instanceof Row.OfStep step) {
      table.add(step.cluster(), step.jobId(), step.step());
    } else if (row instanceof Row.OfJob job) {
      table.add(job.job());
      clusters.note(line.number(), job.ownCluster());
      if (job.fault() != null) {
        problems.error(line.number(), job.fault());
      }
    }
  }

  /** An empty row, a comment, a prompt, or the title of the next dump. */
  private boolean harmless(Line line, Dump dump) throws IOException {
    return NO_VALUES.matcher(line.text()).matches()
        || (!dump.resemblesRow(line)
            && (line.text().startsWith("#") || Header.comesWithin(lines, 0, Header.TITLE_LINES)))
        || line.terminalNoise();
  }

  private Dump firstDump() throws IOException, UnreadableInputException {
    if (!options.columns().isEmpty() && !new Layout(options.columns()).hasId()) {
      throw new UnreadableInputException(
          "cannot be read with these --columns, which must include JobID.");
    }
    boolean idless = false;
    int seen = 0;
    for (Line line = lines.next(); line != null && seen <= MAX_PREAMBLE; line = lines.next()) {
      ahead.reach(line);
      if (line.tooLong()) {
        throw UnreadableInputException.found("starts with a line longer than the limit of 4 MiB");
      }
      if (line.text().isBlank()) {
        continue;
      }
      seen++;
      Dump dump = headedBy(line);
      if (dump == null && !options.columns().isEmpty() && !line.terminalNoise()) {
        dump = startedBy(line);
      }
      if (dump != null) {
        return dump;
      }
      idless |= Header.lacksOnlyId(line.text(), options.delimiter());
      if (STARTS_LIKE_ROW.matcher(line.slice(0, 1000)).matches()) {
        unheaded.add(line.number());
      }
    }
    throw refusal(seen, idless);
  }

  private UnreadableInputException refusal(int seen, boolean idless) {
    if (seen == 0) {
      return UnreadableInputException.found("is empty");
    }
    String orLate =
        seen > MAX_PREAMBLE ? ", or has more than the limit of 100 lines above its table" : "";
    if (firstFault != null) {
      return new UnreadableInputException(
          "has no row that fits --columns (" + firstFault + ")" + orLate + ".");
    }
    if (idless) {
      return new UnreadableInputException("has no JobID column; add JobID to sacct's --format.");
    }
    if (!unheaded.isEmpty()) {
      return new UnreadableInputException(
          "has no header with a JobID column"
              + orLate
              + "; if it is from sacct --noheader, name its columns with --columns.");
    }
    return UnreadableInputException.found("is not a job file" + orLate);
  }

  /** The dump that this line is the header of, or null. */
  private @Nullable Dump headedBy(Line line) throws IOException {
    Line below = lines.peek(0);
    Dump dump = below == null ? null : FixedWidthDump.under(line, below, rows, problems);
    if (dump != null) {
      lines.skip(1);
    } else {
      Header header = Header.of(line.text(), options.delimiter());
      dump = header == null ? null : new DelimitedDump(header, rows, problems, lines);
    }
    if (dump != null) {
      hints.addAll(SacctColumns.hints(dump.layout()));
    }
    return dump;
  }

  /** Reads this line as the first row of a dump without a header; null if it is none. */
  private @Nullable Dump startedBy(Line line) throws IOException {
    for (Dump dump : headerlessDumps(line)) {
      try {
        add(dump.read(line, lines), line);
        hints.addAll(SacctColumns.hints(dump.layout()));
        return dump;
      } catch (BadRecordException fault) {
        firstFault =
            firstFault == null ? "line " + line.number() + ": " + fault.getMessage() : firstFault;
      }
    }
    return null;
  }

  /** The ways to read the line, those that give the right number of cells first. */
  private List<Dump> headerlessDumps(Line line) throws IOException {
    Layout layout = new Layout(options.columns());
    List<Splitter> splitters = new ArrayList<>();
    if (options.delimiter() != null) {
      splitters.add(new Splitter(options.delimiter()));
    } else {
      Header.candidates(line.text()).stream()
          .filter(mark -> !" -_.:/=".contains(mark))
          .map(Splitter::new)
          .forEach(splitters::add);
      splitters.sort(
          Comparator.comparingInt(each -> Math.abs(each.any(line.text()).size() - layout.size())));
    }
    List<Dump> dumps = new ArrayList<>();
    for (Splitter splitter : splitters) {
      List<String> cells = splitter.any(line.text());
      int padding = cells.size() == layout.size() + 1 && Splitter.trailingBlanks(cells) > 0 ? 1 : 0;
      dumps.add(
          new DelimitedDump(
              new Header(layout, splitter, padding, false, false), rows, problems, lines));
    }
    Dump fixed =
        options.delimiter() == null ? FixedWidthDump.of(options.columns(), rows, problems) : null;
    if (fixed != null) {
      dumps.add(fixed);
    }
    return dumps;
  }
}
