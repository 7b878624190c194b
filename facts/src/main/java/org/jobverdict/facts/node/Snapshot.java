package org.jobverdict.facts.node;

import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.text.ReadProblem;
import org.jspecify.annotations.Nullable;

/**
 * One output of a command that lists nodes.
 *
 * @param source the command, as far as the output shows it, such as {@code sinfo -R}
 * @param partial whether it is of a kind that lists only some nodes
 * @param printedAt null unless the output says so
 * @param nodes each node once; empty for a list of events
 * @param events only from {@code sacctmgr show event}
 * @param problems records that were left out, of whose nodes the snapshot says nothing
 */
public record Snapshot(
    String source,
    boolean partial,
    @Nullable Instant printedAt,
    List<NodeReport> nodes,
    List<NodeEvent> events,
    List<ReadProblem> problems) {

  public Snapshot {
    nodes = List.copyOf(nodes);
    events = List.copyOf(events);
    problems = List.copyOf(problems);
  }
}
