package org.jobverdict.rules.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.rules.syntax.ValueType;

/** A history, put in order once for all rules. */
final class Scene {
  private final ClusterHistory history;
  private final Map<String, List<String>> partitionsByNode = new HashMap<>();
  private final List<Event> events;
  private final List<JobEnding> endings;

  Scene(ClusterHistory history) {
    this.history = history;
    history
        .partitions()
        .forEach(
            (partition, nodes) -> {
              for (String node : new HashSet<>(nodes)) {
                partitionsByNode.computeIfAbsent(node, any -> new ArrayList<>()).add(partition);
              }
            });
    events = Event.of(history, partitionsByNode);
    endings = history.endings().stream().sorted(Comparator.comparing(JobEnding::end)).toList();
  }

  String cluster() {
    return history.cluster();
  }

  List<Event> events() {
    return events;
  }

  List<JobEnding> endings() {
    return endings;
  }

  List<String> partitionsOf(String node) {
    return partitionsByNode.getOrDefault(node, List.of());
  }

  /** In nodes; NaN where no snapshot has told. */
  double size(ValueType scale, String name) {
    int nodes =
        switch (scale) {
          case NODE -> 1;
          case PARTITION -> history.partitions().getOrDefault(name, List.of()).size();
          default -> partitionsByNode.size();
        };
    return nodes == 0 ? Double.NaN : nodes;
  }
}
