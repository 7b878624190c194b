package org.jobverdict.facts.series;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jspecify.annotations.Nullable;

/** The metrics that no series measures, worked out from those that do. */
final class Derived {
  private static final double JOULES_PER_KWH = 3.6e6;
  private static final double SECONDS_PER_HOUR = 3600;
  private static final int FEWEST_SLOTS_OF_A_TREND = 10;

  /** A job is slow under this share of the CPU use that its best twentieth reaches. */
  private static final double SLOW = 0.25;

  private static final double BEST = 0.95;

  private final JobRecord job;
  private final Map<String, Metric> metrics;
  private final List<Readings> nodes;
  private final Grid grid;

  /** Adds to the metrics, but never in place of one that was measured. */
  Derived(JobRecord job, Map<String, Metric> metrics, List<Readings> nodes, Grid grid) {
    this.job = job;
    this.metrics = metrics;
    this.nodes = nodes;
    this.grid = grid;
  }

  void put(String name, double value, double coverage) {
    put(name, value, Double.NaN, false, coverage);
  }

  private void put(String name, double value, double max, boolean atMost, double coverage) {
    if (Double.isFinite(value)) {
      double unknown = Double.NaN;
      metrics.putIfAbsent(
          name,
          new Metric(name, value, unknown, max, unknown, unknown, atMost, Metric.SERIES, coverage));
    }
  }

  void fromCpu(Across cpu, @Nullable Stretches idle) {
    Metric use = cpu.metric(MetricNames.CPU);
    Across cores = Across.of(Kind.CORE_SHARE, nodes, grid, Readings::leastCore);
    if (cores != null) {
      Metric least = cores.metric(MetricNames.CPU_CORE);
      put(MetricNames.CPU_CORE, least.avgMin(), Double.NaN, !cores.complete(), least.coverage());
    }
    if (nodes.size() > 1 && nodes.stream().allMatch(each -> each.node.cores() > 0)) {
      put(MetricNames.IMBALANCE, 100 * (1 - use.avgMin() / use.avgMax()), use.coverage());
    }
    if (idle != null) {
      put(MetricNames.IDLE_LONGEST, idle.longest(), use.coverage());
      put(MetricNames.IDLE_AT_END, idle.atEnd(), use.coverage());
    }
    Curve curve = cpu.curve();
    double[] sorted = curve.slots().mapToDouble(slot -> curve.mean[slot]).sorted().toArray();
    double best = sorted[(int) (BEST * (sorted.length - 1))];
    put(MetricNames.SLOW_AT_END, Stretches.below(curve, SLOW * best, grid).atEnd(), use.coverage());
    IoLoss.of(curve, nodes, grid).ifPresent(loss -> put(MetricNames.IO_LOSS, loss, use.coverage()));
  }

  void fromGpus() {
    List<Readings.Gpu> gpus = nodes.stream().flatMap(node -> node.gpus().stream()).toList();
    if (gpus.isEmpty()) {
      return;
    }
    double coverage =
        gpus.stream().mapToDouble(Readings.Gpu::covered).min().orElseThrow() / grid.seconds();
    // Where it is not known how the GPUs were spread, only their total shows that one is silent.
    if (job.gpus() != null
        && gpus.size() < job.gpus()
        && nodes.stream().anyMatch(each -> each.node.gpus() < 0)) {
      metrics.remove(MetricNames.GPU);
    }
    Metric mean = metrics.get(MetricNames.GPU);
    put(
        MetricNames.GPU_LEAST,
        gpus.stream().mapToDouble(Readings.Gpu::average).min().orElseThrow(),
        Double.NaN,
        mean == null || gpus.size() < gpuCount(),
        coverage);
    gpus.stream()
        .mapToDouble(Readings.Gpu::idleAtEnd)
        .filter(Double::isFinite)
        .max()
        .ifPresent(seconds -> put(MetricNames.GPU_IDLE_AT_END, seconds, coverage));
  }

  private int gpuCount() {
    return nodes.stream().mapToInt(each -> Math.max(each.node.gpus(), each.gpus().size())).sum();
  }

  /** The trend is a straight line by least squares, and its fit the variance that it explains. */
  void fromMemory(Across memory) {
    double coverage = memory.metric(MetricNames.MEMORY).coverage();
    put(MetricNames.MEMORY_NODE_PEAK, memory.nodePeak(), memory.nodePeak(), false, coverage);
    Curve curve = memory.curve();
    int[] slots = curve.slots().toArray();
    if (slots.length < FEWEST_SLOTS_OF_A_TREND) {
      return;
    }
    double middle = Arrays.stream(slots).average().orElseThrow();
    double level = Arrays.stream(slots).mapToDouble(s -> curve.mean[s]).average().orElseThrow();
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int slot : slots) {
      double x = slot - middle;
      double y = Math.rint(curve.mean[slot] - level);
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
    put(MetricNames.MEMORY_TREND, xy / xx * SECONDS_PER_HOUR / grid.width(), coverage);
    put(MetricNames.MEMORY_TREND_FIT, 100 * xy * xy / (xx * yy), coverage);
  }

  void ratios() {
    ratio(MetricNames.PACKET_SIZE, SeriesNames.MPI_BYTES, SeriesNames.MPI_PACKETS);
    ratio(MetricNames.CACHE_MISS_RATIO, SeriesNames.L1_MISSES, SeriesNames.LLC_MISSES);
    ratio(MetricNames.IPC, SeriesNames.INSTRUCTIONS, SeriesNames.CYCLES);
    Metric used = metrics.get(SeriesNames.GPU_MEMORY_BYTES);
    Metric size = metrics.get(SeriesNames.GPU_MEMORY_TOTAL);
    if (used != null && size != null) {
      put(
          MetricNames.GPU_MEMORY,
          100 * used.avg() / size.avg(),
          100 * used.max() / size.avg(),
          false,
          used.coverage());
    }
  }

  private void ratio(String name, String dividend, String divisor) {
    Metric above = metrics.get(dividend);
    Metric below = metrics.get(divisor);
    if (above != null && below != null) {
      put(name, above.avg() / below.avg(), Math.min(above.coverage(), below.coverage()));
    }
  }

  void totals() {
    energy(MetricNames.ENERGY, SeriesNames.POWER, nodes.size());
    energy(MetricNames.GPU_ENERGY, SeriesNames.GPU_POWER, 1);
    double errors = 0;
    double covered = 0;
    for (Readings node : nodes) {
      Curve rate = node.of(SeriesNames.ECC_ERRORS);
      if (rate != null) {
        errors += rate.average * rate.covered();
        covered = Math.max(covered, rate.covered());
      }
    }
    if (covered > 0) {
      put(MetricNames.ECC_ERROR_COUNT, Math.rint(errors), covered / grid.seconds());
    }
  }

  private void energy(String name, String power, int times) {
    Metric watts = metrics.get(power);
    if (watts != null) {
      // A span may outlast the run time, as when the job was suspended.
      Long ran = job.unfinished() ? null : job.elapsedSeconds();
      long seconds = ran == null ? grid.seconds() : Math.min(ran, grid.seconds());
      put(name, watts.avg() * times * seconds / JOULES_PER_KWH, watts.coverage());
    }
  }
}
