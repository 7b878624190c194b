package org.jobverdict.facts.node.read;

import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.UnreadableInputException;

/** The output of {@code sacctmgr show event}, with -P, with -p or in fixed widths. */
final class EventTable {
  private static final Pattern RULER = Pattern.compile("-[- ]*+");
  private static final Pattern DASHES = Pattern.compile("-+");

  private final Columns columns;
  private final Findings findings;
  private List<MatchResult> widths = List.of();

  EventTable(Columns columns, Findings findings) {
    this.columns = columns;
    this.findings = findings;
  }

  /** The output stands at the header. */
  Snapshot read(Output output) throws UnreadableInputException {
    if (!output.ended()) {
      throw Findings.unended(output.line());
    }
    if (!columns.has(Column.END) || !columns.has(Column.STATE)) {
      throw new UnreadableInputException(
          "lacks a column; give sacctmgr format=NodeName,TimeStart,TimeEnd,State,Reason.");
    }
    long shortLine = 0;
    while (output.advance()) {
      String line = output.text();
      if (output.noise() || columns.repeatedIn(line)) {
        continue;
      }
      if (!output.ended() && !whole(line, output)) {
        throw Findings.unended(output.line());
      }
      if (RULER.matcher(line).matches()) {
        widths = DASHES.matcher(line).results().limit(columns.size() + 1L).toList();
        continue;
      }
      List<String> cells =
          widths.isEmpty()
              ? columns.split(line)
              : widths.stream().map(at -> output.slice(at.start(), at.end()).strip()).toList();
      shortLine = cells.size() < columns.size() ? output.line() : 0;
      try {
        add(columns.row(cells), output.line());
      } catch (BadRecordException e) {
        findings.problem(output.line(), e.getMessage());
      }
    }
    if (shortLine > 0) {
      throw Findings.cutOff(shortLine, "the last row is not whole");
    }
    return findings.partial("sacctmgr show event", null);
  }

  /** The usual last cell is a user, such as root(0). */
  private boolean whole(String line, Output output) {
    return columns.closes(line, output.byteLength())
        || (widths.isEmpty()
            && columns.last() == Column.OTHER
            && columns.split(line).size() == columns.size()
            && columns.split(line).get(columns.size() - 1).matches("[\\w.-]+\\(\\d+\\)"));
  }

  private void add(Columns.Row row, long line) throws UnreadableInputException {
    String node = row.get(Column.NODELIST);
    if (node.isEmpty()) {
      // An event of the cluster itself, such as a change of its size.
      return;
    }
    findings.cluster(row.get(Column.CLUSTER));
    if (node.endsWith("+")) {
      throw BadRecordException.about(node, "was cut to fit its column; give sacctmgr -P");
    }
    Instant from = findings.times.parse(row.get(Column.START));
    Instant to = findings.times.parse(row.get(Column.END));
    if (from == null || (to != null && to.isBefore(from))) {
      throw new BadRecordException("the event has no start, or ends before it");
    }
    NodeState state = findings.states.parse(row.get(Column.STATE), row.get(Column.REASON));
    for (String host : findings.hosts(node, line)) {
      findings.add(new NodeEvent(host, state, from, to));
    }
  }
}
