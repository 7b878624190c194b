package org.jobverdict.service.series;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/**
 * Asks for the series of some nodes in a period, both ends included.
 *
 * @param nodes as Slurm names them
 * @param rawJobIds the jobs whose own series are wanted, beside those of the nodes
 * @param step no finer points are needed
 * @param names empty for all
 */
public record SeriesQuery(
    String cluster,
    Set<String> nodes,
    Set<String> rawJobIds,
    Instant from,
    Instant to,
    Duration step,
    Set<String> names) {

  public SeriesQuery {
    nodes = Set.copyOf(nodes);
    rawJobIds = Set.copyOf(rawJobIds);
    names = Set.copyOf(names);
  }

  public boolean wants(String name) {
    return names.isEmpty() || names.contains(name);
  }
}
