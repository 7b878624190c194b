package org.jobverdict.sample;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A node of the demo's year. Jobs get it by quarters, each with a GPU if it has any. */
record Node(String name, String partition, int cores, int gpus) {
  static final int QUARTERS = 4;
  static final long MEMORY_BYTES = 256L << 30;

  static final List<Node> ALL =
      Stream.concat(
              names("cn", 1, 32).stream()
                  .map(name -> new Node(name, name.compareTo("cn29") < 0 ? "cpu" : "short", 64, 0)),
              names("gpu", 1, 8).stream().map(name -> new Node(name, "gpu", 32, QUARTERS)))
          .toList();

  static List<String> names(String prefix, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> String.format(Locale.ROOT, "%s%02d", prefix, number))
        .toList();
  }

  static Node named(String name) {
    return ALL.stream().filter(node -> node.name.equals(name)).findFirst().orElseThrow();
  }

  int quartersFor(int jobCores, int jobGpus) {
    return Math.max(jobGpus, (jobCores * QUARTERS + cores - 1) / cores);
  }
}
