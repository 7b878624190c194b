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
import java.util.regex.Pattern;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;

/** Which leaf switch, or block, each node hangs on. Immutable. */
public final class Topology {
  private static final Pattern EQUALS = Pattern.compile("(?:(?<!\\s)\\s++)?=\\s*+");

  private final Map<String, Integer> leafOf = new HashMap<>();
  private final List<Integer> sizes = new ArrayList<>();
  private int mentions;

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
    // The empty line ends a continuation that the last one leaves open.
    for (String line : (topologyConf.replace("\uFEFF", "") + "\n\n").lines().toList()) {
      number++;
      String text = line.replaceFirst("#.*", "").replace('\u00a0', ' ').stripTrailing();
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
    List<String> words = List.of(EQUALS.matcher(line.strip()).replaceAll("=").split("\\s+"));
    if (words.get(0).equalsIgnoreCase("include")) {
      throw new IllegalArgumentException(
          "Include is not followed; give what 'scontrol show topology' prints");
    }
    // A prompt or a title.
    if (!line.contains("=")) {
      return;
    }
    Map<String, String> values = new HashMap<>();
    for (String word : words) {
      int equals = word.indexOf('=');
      if (equals <= 0) {
        throw BadRecordException.about(word, "is not of the form Name=value; a list has no blanks");
      }
      values.put(
          word.substring(0, equals).toLowerCase(Locale.ROOT),
          word.substring(equals + 1).replace("\"", ""));
    }
    String nodes = values.get("nodes");
    boolean isSwitch = values.containsKey("switchname");
    if (isSwitch && nodes == null && !values.containsKey("switches")) {
      throw new IllegalArgumentException("a switch needs Nodes or Switches");
    }
    // scontrol lists the nodes under a higher switch or a joined block too.
    if (nodes == null
        || !values.getOrDefault("level", "0").equals("0")
        || values.containsKey("aggregatedblock")) {
      return;
    }
    if (!isSwitch && !values.containsKey("blockname")) {
      throw new IllegalArgumentException("Nodes needs a SwitchName or a BlockName");
    }
    leaf(nodes);
  }

  private void leaf(String nodes) {
    int count = Hosts.count(nodes);
    mentions += count;
    if (mentions > HostList.MAX_HOSTS) {
      throw new IllegalArgumentException("there are more than the limit of 200,000 nodes");
    }
    int before = leafOf.size();
    if (count > 0) {
      HostList.expand(nodes).forEach(name -> leafOf.putIfAbsent(name, sizes.size()));
    }
    // A node on two switches counts for the first.
    if (leafOf.size() > before) {
      sizes.add(leafOf.size() - before);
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
