package org.jobverdict.facts.live;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A node's hardware, as Slurm is told of it.
 *
 * @param cpus what Slurm hands out: threads, or at some sites cores
 * @param gres such as {@code gpu:a100:4(S:0-1)}
 */
public record NodeSize(int cpus, int sockets, int coresPerSocket, int threadsPerCore, String gres) {
  public static final String SINFO_FORMAT = "%N,%c,%X,%Y,%Z,%G";

  static final int MAX_CPUS = 65_536;

  private static final Pattern ROW =
      Pattern.compile("([^,\\s]+),(\\d{1,5}),(\\d{1,5}),(\\d{1,5}),(\\d{1,5}),(.*)");

  /** By node, from {@code sinfo --Node} with {@link #SINFO_FORMAT}. */
  public static Map<String, NodeSize> read(String output) {
    Map<String, NodeSize> sizes = new HashMap<>();
    for (String line : output.lines().toList()) {
      Matcher row = ROW.matcher(line.strip());
      if (row.matches()) {
        new NodeSize(number(row, 2), number(row, 3), number(row, 4), number(row, 5), row.group(6))
            .addTo(sizes, row.group(1));
      }
    }
    return sizes;
  }

  private static int number(Matcher row, int group) {
    return Integer.parseInt(row.group(group));
  }

  /** Unless it makes no sense, as for a node that has not been set up. */
  void addTo(Map<String, NodeSize> sizes, String node) {
    boolean positive = cpus > 0 && sockets > 0 && coresPerSocket > 0 && threadsPerCore > 0;
    if (positive && (double) sockets * coresPerSocket * threadsPerCore <= MAX_CPUS) {
      sizes.put(node, this);
    }
  }

  int cores() {
    return sockets * coresPerSocket;
  }
}
