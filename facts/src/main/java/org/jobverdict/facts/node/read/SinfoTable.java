package org.jobverdict.facts.node.read;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** The text that sinfo prints, in any of its own layouts or one given to -o or -O. */
final class SinfoTable {
  private static final String CLUSTER = "CLUSTER: ";
  private static final Pattern NUMBERED = Pattern.compile("(.{0,254}\\D)\\d{2,18}");

  private final Columns columns;
  private final Findings findings;
  private final Column stateColumn;
  private final boolean narrowMemory;

  SinfoTable(Columns columns, Findings findings) {
    this.columns = columns;
    this.findings = findings;
    stateColumn = columns.has(Column.STATE_COMPLETE) ? Column.STATE_COMPLETE : Column.STATE;
    narrowMemory = columns.narrow(Column.MEMORY);
  }

  /** Whether the line is the one that {@code sinfo -M} prints above each cluster. */
  static boolean noteCluster(String line, Findings findings) throws UnreadableInputException {
    if (line.startsWith(CLUSTER)) {
      findings.cluster(line.substring(CLUSTER.length()).strip());
    }
    return line.startsWith(CLUSTER);
  }

  /** The output stands at the header. */
  Snapshot read(Output output, @Nullable Instant printedAt) throws UnreadableInputException {
    if (!output.ended()) {
      throw Findings.unended(output.line());
    }
    if (!columns.has(stateColumn) && !columns.has(Column.REASON)) {
      throw new UnreadableInputException("has no column STATE; add %T to sinfo's format.");
    }
    long shortLine = 0;
    while (output.advance()) {
      String line = output.text();
      if (output.noise() || columns.repeatedIn(line) || noteCluster(line, findings)) {
        continue;
      }
      List<String> cells = columns.split(line);
      if (!output.ended() && !whole(cells, line, output.byteLength())) {
        throw Findings.unended(output.line());
      }
      shortLine = 0;
      try {
        if (!emptyPartition(cells)) {
          add(columns.row(cells), output.line());
        }
      } catch (BadRecordException e) {
        findings.problem(output.line(), e.getMessage());
        boolean open = line.lastIndexOf('[') > line.lastIndexOf(']');
        shortLine = open || cells.size() < columns.size() ? output.line() : 0;
      }
    }
    if (shortLine > 0) {
      throw Findings.cutOff(shortLine, "the last row is not whole");
    }
    if (!columns.has(stateColumn) && !findings.names().isEmpty()) {
      findings.warn(
          "it shows no states, so nodes that still run jobs count as down; send sinfo -R -l");
    }
    boolean reasons =
        !columns.has(stateColumn)
            || (columns.first() == Column.REASON && !columns.has(Column.PARTITION));
    return reasons ? findings.partial("sinfo -R", printedAt) : findings.whole("sinfo", printedAt);
  }

  /** Its state is n/a, and its list of nodes is blank. */
  private boolean emptyPartition(List<String> cells) {
    return cells.size() == columns.size() - 1
        && cells.contains("n/a")
        && (cells.contains("0") || !columns.has(Column.NODES));
  }

  private void add(Columns.Row row, long line) throws UnreadableInputException {
    findings.cluster(row.get(Column.CLUSTER));
    String list = row.get(columns.hosts());
    Integer stated = NodeValues.count(row.get(Column.NODES));
    String reason = row.get(Column.REASON);
    boolean stateTold = columns.has(stateColumn);
    if ((list.isEmpty() && row.get(stateColumn).equalsIgnoreCase("n/a"))
        || (!stateTold && StateWords.reason(reason) == null)) {
      return;
    }
    if (list.contains(",") && !list.endsWith("]") && columns.fills(columns.hosts(), list)) {
      throw BadRecordException.about(
          list, "fills its column, so its last name may be cut; make the column wider");
    }
    List<String> hosts = findings.hosts(list, line);
    if (stated != null && stated != hosts.size()) {
      throw BadRecordException.about(
          list, "names " + hosts.size() + " nodes, but the row counts " + stated);
    }
    // Allocated, idle, other and total, each summed over the nodes of the row.
    String[] cpus = row.get(Column.CPU_STATES).split("/", -1);
    boolean own = cpus.length == 4 && hosts.size() == 1;
    // sinfo -N -l cuts a terabyte to its first six digits without a mark.
    String memory = row.get(Column.MEMORY);
    boolean mayBeCut = narrowMemory && memory.length() == Column.MEMORY.name().length();
    findings.add(
        hosts,
        new NodeReport(
            list,
            NodeValues.partitions(row.get(Column.PARTITION)),
            findings.states.parse(stateTold ? row.get(stateColumn) : "down", reason),
            findings.times.parse(row.get(Column.TIMESTAMP)),
            NodeValues.count(own ? cpus[3] : row.get(Column.CPUS)),
            own ? NodeValues.count(cpus[0]) : null,
            columns.has(Column.GRES) ? NodeValues.gpus(row.get(Column.GRES)) : null,
            mayBeCut ? null : NodeValues.bytes(NodeValues.count(memory)),
            NodeValues.load(row.get(Column.LOAD))),
        line);
  }

  /**
   * Whether a last line without a line break, as a shell's $(sinfo) leaves it, shows itself to be
   * whole. "cn1" may be what is left of "cn10", and "idle" of "idle*".
   */
  private boolean whole(List<String> cells, String line, int byteLength) {
    if (cells.size() != columns.size()) {
      return emptyPartition(cells) && line.endsWith("n/a ");
    }
    String last = cells.get(cells.size() - 1);
    if (columns.closes(line, byteLength)) {
      return true;
    }
    if (columns.last() == Column.REASON) {
      return last.equals("none") && line.endsWith(last);
    }
    if (columns.last() != columns.hosts()) {
      return false;
    }
    boolean counted =
        !columns.has(Column.NODES)
            || String.valueOf(countOrZero(last)).equals(columns.row(cells).get(Column.NODES));
    return counted
        && (last.endsWith("]") || paddedLikeAnother(last.substring(last.lastIndexOf(',') + 1)));
  }

  private static int countOrZero(String list) {
    try {
      return HostList.count(list);
    } catch (IllegalArgumentException e) {
      return 0;
    }
  }

  private boolean paddedLikeAnother(String name) {
    Matcher parts = NUMBERED.matcher(name);
    return parts.matches()
        && findings.names().stream()
            .anyMatch(
                other -> other.length() == name.length() && other.startsWith(parts.group(1) + "0"));
  }
}
