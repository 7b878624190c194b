package org.jobverdict.service.availability;

import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.node.history.AvailabilityTally;
import org.jobverdict.facts.node.history.Causes;
import org.jobverdict.facts.node.history.NodeAccount;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.clusters.Cluster;
import org.jspecify.annotations.Nullable;

/** One cluster's data for a period, from which each table of availability is added up. */
record Report(
    Cluster cluster,
    @Nullable String partition,
    @Nullable String hostList,
    Span period,
    List<NodeAccount> nodes,
    Causes causes) {

  /** Of all its nodes, each once. */
  AvailabilityTally total() {
    AvailabilityTally tally = new AvailabilityTally(causes);
    nodes.forEach(node -> tally.add(node, windows(node, period)));
    return tally;
  }

  /** The figures of the nodes together. */
  AvailabilityRow row(AvailabilityTally total) {
    return row(partition, hostList, period, total);
  }

  private AvailabilityRow row(
      @Nullable String ofPartition,
      @Nullable String ofNodes,
      Span window,
      AvailabilityTally tally) {
    return new AvailabilityRow(
        cluster.name(), ofPartition, ofNodes, window.start(), window.end(), tally.figures());
  }

  /** By name. A node counts in each partition for the time that it was in it. */
  List<AvailabilityRow> partitions() {
    Map<String, AvailabilityTally> tallies = new TreeMap<>();
    for (NodeAccount node : nodes) {
      node.byPartition(period)
          .forEach(
              (name, windows) -> {
                if (partition == null || partition.equals(name)) {
                  tallies
                      .computeIfAbsent(name, key -> new AvailabilityTally(causes))
                      .add(node, windows);
                }
              });
    }
    return tallies.entrySet().stream()
        .map(each -> row(each.getKey(), hostList, period, each.getValue()))
        .filter(row -> row.figures().nodes() > 0)
        .toList();
  }

  /** By name. */
  List<AvailabilityRow> byNode() {
    List<AvailabilityRow> rows = new ArrayList<>();
    for (NodeAccount node : nodes) {
      AvailabilityTally tally = new AvailabilityTally(causes);
      tally.add(node, windows(node, period));
      rows.add(row(partition, node.name(), period, tally));
    }
    rows.removeIf(row -> row.figures().nodes() == 0);
    return rows;
  }

  /** By calendar month in the cluster's zone. The first and the last may be cut short. */
  List<AvailabilityRow> months() {
    Map<Span, AvailabilityTally> tallies = new LinkedHashMap<>();
    long from = period.from();
    while (from < period.to()) {
      YearMonth month = YearMonth.from(Instant.ofEpochMilli(from).atZone(cluster.zone()));
      long next =
          month.plusMonths(1).atDay(1).atStartOfDay(cluster.zone()).toInstant().toEpochMilli();
      tallies.put(new Span(from, Math.min(next, period.to())), new AvailabilityTally(causes));
      from = next;
    }
    // Node by node, so that its outages are fetched from memory once and not for each month.
    for (NodeAccount node : nodes) {
      tallies.forEach((window, tally) -> tally.add(node, windows(node, window)));
    }
    return tallies.entrySet().stream()
        .map(each -> row(partition, hostList, each.getKey(), each.getValue()))
        .toList();
  }

  private List<Span> windows(NodeAccount node, Span window) {
    return partition == null
        ? List.of(window)
        : node.byPartition(window).getOrDefault(partition, List.of());
  }
}
