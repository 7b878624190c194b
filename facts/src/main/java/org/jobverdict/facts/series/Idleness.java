package org.jobverdict.facts.series;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a job did nothing on any node. The limits only tell work from a system's background noise;
 * how much idleness is too much is for rules to say.
 */
final class Idleness {
  static final double GPU_PERCENT = 1;
  private static final double CPU_PERCENT = 5;

  /** One thread at work on a large node is under 5 % of it. */
  private static final double BUSY_CORES = 0.5;

  /** Less than this cannot have fed a GPU. */
  private static final double FEEDING_CORES = 0.05;

  private Idleness() {}

  /** Null unless the CPUs of every node were measured, and their number is known. */
  static @Nullable Stretches of(List<Readings> nodes, Grid grid, boolean mayHaveGpus) {
    double[] seconds = new double[grid.slots()];
    boolean[] working = new boolean[grid.slots()];
    Arrays.fill(seconds, Double.POSITIVE_INFINITY);
    double all = nodes.stream().mapToDouble(node -> node.node.weight()).sum();
    for (Readings node : nodes) {
      Curve cpu = node.of(SeriesNames.CPU);
      if (cpu == null || !node.node.coresKnown()) {
        return null;
      }
      Curve gpu = node.of(SeriesNames.GPU);
      double cores = gpu == null && mayHaveGpus ? FEEDING_CORES : BUSY_CORES;
      double size = node.cpuOfJob == null ? node.node.weight() : all;
      double limit = Math.min(CPU_PERCENT, 100 * cores / size);
      for (int slot = 0; slot < seconds.length; slot++) {
        seconds[slot] = Math.min(seconds[slot], cpu.seconds[slot]);
        working[slot] |= cpu.mean[slot] >= limit;
        if (gpu != null) {
          seconds[slot] = Math.min(seconds[slot], gpu.seconds[slot]);
          working[slot] |= gpu.mean[slot] * Math.max(1, node.node.gpus()) >= GPU_PERCENT;
        }
      }
    }
    return nodes.isEmpty()
        ? null
        : new Stretches(grid, slot -> seconds[slot], slot -> !working[slot]);
  }
}
