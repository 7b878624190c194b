package org.jobverdict.facts.series;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.job.Metric;
import org.jspecify.annotations.Nullable;

/** One quantity across the nodes of a job. */
final class Across {
  /** Nodes that did not report may be the ones that did the work. */
  private static final double LEAST_NODES = 0.9;

  private record Part(Curve curve, double weight) {}

  private final Kind kind;
  private final Grid grid;
  private final Curve total;
  private final DoubleSummaryStatistics averages = new DoubleSummaryStatistics();
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private boolean worstCounts;
  private boolean byNode = true;
  private double weights;
  private double weightedSum;
  private double weightedSeconds;
  private double leastSeconds = Double.POSITIVE_INFINITY;
  private final int nodes;

  private Across(Kind kind, Grid grid, int nodes) {
    this.nodes = nodes;
    this.kind = kind;
    this.grid = grid;
    this.total = new Curve(grid);
  }

  /** Null if no node has it, or if it is a figure of GPUs and one of them is missing. */
  static @Nullable Across of(
      Kind kind, List<Readings> all, Grid grid, Function<Readings, @Nullable Curve> curveOf) {
    List<Readings> nodes =
        all.stream().filter(each -> !kind.ofGpus() || each.node.gpus() != 0).toList();
    List<Part> parts = new ArrayList<>();
    for (Readings readings : nodes) {
      Curve curve = curveOf.apply(readings);
      if (curve != null) {
        parts.add(new Part(curve, weight(kind, readings)));
      } else if (kind.ofGpus()) {
        return null;
      }
    }
    // A glimpse of a node says as little of it as silence does.
    List<Part> sound = parts.stream().filter(part -> grid.coveredBy(part.curve.covered())).toList();
    boolean enough = !kind.ofGpus() && sound.size() >= LEAST_NODES * nodes.size();
    Across across = new Across(kind, grid, nodes.size());
    (enough ? sound : parts).forEach(part -> across.add(part.curve, part.weight));
    across.worstCounts = !enough;
    // One curve that stands for all nodes tells none of them from another.
    across.byNode = parts.size() < 2 || !parts.get(0).curve.equals(parts.get(1).curve);
    return parts.isEmpty() ? null : across;
  }

  private static double weight(Kind kind, Readings readings) {
    return switch (kind) {
      case CORE_SHARE -> readings.node.weight();
      case GPU_MEAN -> Math.max(1, Math.max(readings.node.gpus(), readings.gpus().size()));
      default -> 1;
    };
  }

  private void add(Curve curve, double weight) {
    averages.accept(curve.average);
    min = Math.min(min, curve.min());
    max = Math.max(max, curve.max());
    weights += weight;
    weightedSum += weight * curve.average * curve.covered();
    weightedSeconds += weight * curve.covered();
    leastSeconds = Math.min(leastSeconds, curve.covered());
    Curve bridged = curve.bridged();
    for (int slot = 0; slot < total.mean.length; slot++) {
      total.mean[slot] += weight * bridged.mean[slot];
      total.low[slot] += weight * bridged.low[slot];
      total.high[slot] += weight * bridged.high[slot];
      total.seconds[slot] += curve.seconds[slot];
    }
    total.average += weight * curve.average;
  }

  private boolean summed() {
    return kind == Kind.JOB_SUM || kind == Kind.GPU_SUM;
  }

  /** The whole job over time: the sum of its nodes or their mean, as its kind has it. */
  Curve curve() {
    Curve curve = total.times(summed() ? nodes / weights : 1 / weights);
    for (int slot = 0; slot < curve.seconds.length; slot++) {
      curve.seconds[slot] /= nodes;
    }
    return curve;
  }

  /** The highest value of any one node. */
  double nodePeak() {
    return max;
  }

  boolean complete() {
    return averages.getCount() == nodes;
  }

  Metric metric(String name) {
    Curve curve = curve();
    double worst = complete() ? leastSeconds : 0;
    double covered = worstCounts ? worst : curve.covered();
    // A node's share of the work is not its share of the samples, so each counts by its size.
    boolean bySize = summed() || kind == Kind.CORE_SHARE || kind == Kind.GPU_MEAN;
    return new Metric(
        name,
        bySize ? curve.average : weightedSum / weightedSeconds,
        summed() ? curve.min() : min,
        summed() ? curve.max() : max,
        byNode ? averages.getMin() : Double.NaN,
        byNode ? averages.getMax() : Double.NaN,
        false,
        Metric.SERIES,
        Math.min(1, covered / grid.seconds()));
  }
}
