package org.jobverdict.facts.sacct;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jspecify.annotations.Nullable;

/**
 * Puts a line with too many cells back together. The extra delimiters belong to some values, and an
 * alignment is a choice of which, such that every column has a value of its kind. A position is the
 * number of extra cells used up before a column. If alignments disagree on anything but free text,
 * the line is refused.
 */
final class Aligner {
  static final int MAX_EXTRA_CELLS = 2000;

  private static final int MAX_CHECKS = 50_000;
  private static final Pattern COMMAND =
      Pattern.compile("\\S*?(?:sbatch|salloc|srun|scrontab)(?:\\s|$)");

  private final Layout layout;
  private final String delimiter;
  private final List<String> cells;
  private final boolean commandsOnly;
  private final int extra;
  private final List<BitSet> positions = new ArrayList<>();
  private final List<List<Move>> moves = new ArrayList<>();
  private int checks;

  /** A column's value takes the extra cells between two positions. */
  private record Move(int from, int to) {}

  private Aligner(Layout layout, String delimiter, List<String> cells, boolean commandsOnly) {
    this.layout = layout;
    this.delimiter = delimiter;
    this.cells = cells;
    this.commandsOnly = commandsOnly;
    this.extra = cells.size() - layout.size();
  }

  /**
   * One value for each column, or null if no alignment fits.
   *
   * @throws BadRecordException if several fit
   */
  static @Nullable List<String> align(Layout layout, String delimiter, List<String> cells) {
    if (cells.size() - layout.size() > MAX_EXTRA_CELLS) {
      throw new BadRecordException("more than the limit of 2,000 delimiters inside values");
    }
    // That a submit line starts with one of Slurm's commands parts it from a name beside it.
    List<String> values = new Aligner(layout, delimiter, cells, true).align();
    if (values == null && layout.has(Column.SUBMIT_LINE)) {
      values = new Aligner(layout, delimiter, cells, false).align();
    }
    return values;
  }

  private @Nullable List<String> align() {
    positions.add(only(0));
    for (int column = 0; column < layout.size(); column++) {
      positions.add(advance(column));
    }
    if (!positions.get(layout.size()).get(extra)) {
      return null;
    }
    positions.set(layout.size(), only(extra));
    for (int column = layout.size() - 1; column >= 0; column--) {
      dropDeadEnds(column);
    }
    List<String> values = new ArrayList<>();
    int from = 0;
    for (int column = 0; column < layout.size(); column++) {
      int to = choose(column, from);
      values.add(value(column, from, to));
      from = to;
    }
    return values;
  }

  private BitSet advance(int column) {
    BitSet before = positions.get(column);
    BitSet after = new BitSet();
    List<Move> found = new ArrayList<>();
    Kind kind = layout.kind(column);
    for (int from = before.nextSetBit(0); from >= 0; from = before.nextSetBit(from + 1)) {
      if (kind == Kind.TEXT) {
        if (commandsOnly
            && layout.column(column) == Column.SUBMIT_LINE
            && !startsCommand(column, from)) {
          addIf(cells.get(column + from).isEmpty(), new Move(from, from), found, after);
        } else {
          found.add(new Move(from, extra));
          after.set(from, extra + 1);
        }
        continue;
      }
      int last = kind.canHold(delimiter) ? reach(column, from) : from;
      for (int to = from; to <= last; to++) {
        addIf(fits(column, from, to), new Move(from, to), found, after);
      }
    }
    moves.add(found);
    return after;
  }

  /** Slurm's own lists have no empty items, so a value ends before an empty cell. */
  private int reach(int column, int from) {
    int last = from;
    while (last < extra
        && !cells.get(column + last).isEmpty()
        && !cells.get(column + last + 1).isEmpty()) {
      last++;
    }
    return last;
  }

  private boolean fits(int column, int from, int to) {
    if (++checks > MAX_CHECKS) {
      throw new BadRecordException(
          "too many delimiters inside values; run sacct with another --delimiter");
    }
    Kind kind = layout.kind(column);
    // Only a few columns of plain words are ever lists.
    if (to > from && (kind == Kind.WORD || kind == Kind.OTHER) && !layout.mayBeList(column)) {
      return false;
    }
    return kind.fits(Cells.strip(value(column, from, to)));
  }

  private boolean startsCommand(int column, int from) {
    return COMMAND.matcher(cells.get(column + from)).lookingAt();
  }

  private static void addIf(boolean fits, Move move, List<Move> found, BitSet after) {
    if (fits) {
      found.add(move);
      after.set(move.to());
    }
  }

  /** A move of free text may stop anywhere up to its end. */
  private void dropDeadEnds(int column) {
    BitSet after = positions.get(column + 1);
    boolean text = layout.kind(column) == Kind.TEXT;
    moves
        .get(column)
        .removeIf(
            move -> text ? after.previousSetBit(move.to()) < move.from() : !after.get(move.to()));
    BitSet before = new BitSet();
    moves.get(column).forEach(move -> before.set(move.from()));
    positions.set(column, before);
    Column used = layout.column(column);
    if (!text
        && used != null
        && moves.get(column).stream()
                .map(move -> value(column, move.from(), move.to()))
                .distinct()
                .count()
            > 1) {
      throw new BadRecordException(
          "a value holds the delimiter, and it is not clear which field is "
              + used.title()
              + "; run sacct with another --delimiter");
    }
  }

  /** Between two free texts, the one that most often holds delimiters gets them. */
  private int choose(int column, int from) {
    Move move =
        moves.get(column).stream().filter(each -> each.from() == from).findFirst().orElseThrow();
    if (layout.kind(column) != Kind.TEXT) {
      return move.to();
    }
    Column likeliest = layout.has(Column.SUBMIT_LINE) ? Column.SUBMIT_LINE : Column.JOB_NAME;
    BitSet after = positions.get(column + 1);
    return layout.column(column) == likeliest
        ? after.previousSetBit(move.to())
        : after.nextSetBit(from);
  }

  private String value(int column, int from, int to) {
    return String.join(delimiter, cells.subList(column + from, column + to + 1));
  }

  private static BitSet only(int position) {
    BitSet set = new BitSet();
    set.set(position);
    return set;
  }
}
