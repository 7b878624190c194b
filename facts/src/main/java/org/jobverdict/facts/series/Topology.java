package org.jobverdict.facts.series;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.job.HostList;

/** Which leaf switch, or block, each node hangs on. Immutable. */
public final class Topology {
  private final Map<String, Integer> leafOf = new HashMap<>();
  private final List<Integer> sizes = new ArrayList<>();

  private Topology() {}

  /**
   * Reads Slurm's topology.conf, or what {@code scontrol show topology} prints.
   *
   * @throws IllegalArgumentException naming the line and the cause
   */
  public static Topology parse(String topologyConf) {
    Topology topology = new Topology();
    StringBuilder joined = new StringBuilder();
    int number = 0;
    for (String line : topologyConf.replace("\uFEFF", "").lines().toList()) {
      number++;
      String text = line.replaceFirst("#.*", "").stripTrailing();
      if (text.endsWith("\\")) {
        joined.append(text, 0, text.length() - 1);
        continue;
      }
      try {
        topology.read(joined.append(text).toString());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("line " + number + ": " + e.getMessage(), e);
      }
      joined.setLength(0);
    }
    if (topology.sizes.isEmpty()) {
      throw new IllegalArgumentException("no line has a SwitchName or BlockName with Nodes");
    }
    topology.sizes.sort(Comparator.reverseOrder());
    return topology;
  }

  private void read(String line) {
    Map<String, String> values = new HashMap<>();
    line.replaceAll("\\s*=\\s*", "=")
        .transform(text -> List.of(text.split("\\s+")))
        .forEach(
            word -> {
              int equals = word.indexOf('=');
              if (equals > 0) {
                values.put(
                    word.substring(0, equals).toLowerCase(Locale.ROOT),
                    word.substring(equals + 1).replace("\"", ""));
              }
            });
    if (values.containsKey("switchname") || values.containsKey("blockname")) {
      String nodes = values.get("nodes");
      // scontrol lists the nodes under a higher switch too.
      if (nodes != null && values.getOrDefault("level", "0").equals("0")) {
        List<String> names = HostList.expand(nodes);
        names.forEach(name -> leafOf.putIfAbsent(name, sizes.size()));
        sizes.add(names.size());
      } else if (nodes == null
          && values.containsKey("switchname")
          && !values.containsKey("switches")) {
        throw new IllegalArgumentException("a switch needs Nodes or Switches");
      }
    }
  }

  /** Leaf switches used over the fewest that hold as many nodes; NaN if a node is not listed. */
  public double spread(Collection<String> nodes) {
    Set<Integer> used = new HashSet<>();
    for (String node : nodes) {
      Integer leaf = leafOf.get(node);
      if (leaf == null) {
        return Double.NaN;
      }
      used.add(leaf);
    }
    int fewest = 0;
    for (int held = 0; held < nodes.size() && fewest < sizes.size(); fewest++) {
      held += sizes.get(fewest);
    }
    return (double) used.size() / fewest;
  }
}
