package org.jobverdict.facts.series;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** The CPU use that a job lost in its phases of reading and writing. */
final class IoLoss {
  private static final List<String> TRAFFIC =
      List.of(
          SeriesNames.IO_READ,
          SeriesNames.IO_WRITE,
          SeriesNames.DISK_READ,
          SeriesNames.DISK_WRITE,
          SeriesNames.LUSTRE_READ,
          SeriesNames.LUSTRE_WRITE);

  /** In MB/s per node; logs alone stay under it. */
  private static final double NOISE = 1;

  private IoLoss() {}

  /**
   * In points of the job's CPU use: how much higher that would be if the phases with more traffic
   * than usual had been as busy as the others. Empty unless traffic was measured.
   */
  static OptionalDouble of(Curve cpu, List<Readings> nodes, Grid grid) {
    double[] traffic = new double[grid.slots()];
    double[] seconds = cpu.seconds.clone();
    double usual = 0;
    boolean measured = false;
    for (String name : TRAFFIC) {
      Across across = Across.of(Kind.PER_NODE, nodes, grid, node -> node.of(name));
      if (across != null && grid.coveredBy(across.curve().covered())) {
        Curve curve = across.curve();
        Arrays.setAll(traffic, slot -> traffic[slot] + curve.mean[slot]);
        Arrays.setAll(seconds, slot -> Math.min(seconds[slot], curve.seconds[slot]));
        usual += curve.average;
        measured = true;
      }
    }
    double all = Arrays.stream(seconds).sum();
    if (!measured || !grid.coveredBy(all)) {
      return OptionalDouble.empty();
    }
    double work = 0;
    double calmWork = 0;
    double calmSeconds = 0;
    for (int slot = 0; slot < traffic.length; slot++) {
      work += cpu.mean[slot] * seconds[slot];
      if (traffic[slot] <= usual + NOISE) {
        calmWork += cpu.mean[slot] * seconds[slot];
        calmSeconds += seconds[slot];
      }
    }
    return OptionalDouble.of(Math.max(0, calmWork / calmSeconds - work / all));
  }
}
