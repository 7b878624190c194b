package org.jobverdict.console.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jobverdict.facts.job.MetricNames;
import org.jspecify.annotations.Nullable;

/**
 * A job's metrics, as the API gives them.
 *
 * @param due whether its series are still to be read, or read again
 */
public record Measured(boolean due, List<Figure> metrics) {
  /** Worked out from series, and none themselves. */
  private static final Set<String> DERIVED =
      Set.of(
          MetricNames.CPU_CORE,
          MetricNames.GPU_LEAST,
          MetricNames.GPU_MEMORY,
          MetricNames.MEMORY_SHARE,
          MetricNames.IMBALANCE,
          MetricNames.IDLE_LONGEST,
          MetricNames.IDLE_AT_END,
          MetricNames.GPU_IDLE_AT_END,
          MetricNames.SLOW_AT_END,
          MetricNames.IO_LOSS,
          MetricNames.MEMORY_NODE_PEAK,
          MetricNames.MEMORY_TREND,
          MetricNames.MEMORY_TREND_FIT,
          MetricNames.PACKET_SIZE,
          MetricNames.CACHE_MISS_RATIO,
          MetricNames.IPC,
          MetricNames.NETWORK_LOCALITY,
          MetricNames.ECC_ERROR_COUNT,
          MetricNames.ENERGY,
          MetricNames.GPU_ENERGY);

  private static final List<Plot> USUAL =
      List.of(
          new Plot("CPU use by node", MetricNames.CPU, "node"),
          new Plot("CPU use by core", MetricNames.CPU, "core"),
          new Plot("GPU use by GPU", MetricNames.GPU, "gpu"),
          new Plot("GPU memory by GPU", MetricNames.GPU_MEMORY_BYTES, "gpu"),
          new Plot("Memory by node", MetricNames.MEMORY, "node"));

  /** One metric. {@code seriesSource} is null unless the service read it from series. */
  public record Figure(
      String name,
      double avg,
      @Nullable Double max,
      @Nullable Double avgMin,
      @Nullable Double avgMax,
      boolean atMost,
      String source,
      double coverage,
      boolean usable,
      @Nullable String seriesSource) {}

  /** A chart of one series, which the browser fetches, so that a slow source holds up no page. */
  public record Plot(String title, String name, String by) {}

  /** The usual charts that have series, after one of the series with that name, if there is one. */
  public List<Plot> plots(String chosen) {
    List<Plot> plots = new ArrayList<>();
    if (otherSeries().contains(chosen)) {
      String by = chosen.startsWith(MetricNames.GPU) ? "gpu" : "node";
      plots.add(new Plot(chosen + " by " + (by.equals("gpu") ? "GPU" : by), chosen, by));
    }
    USUAL.stream().filter(plot -> series().anyMatch(plot.name()::equals)).forEach(plots::add);
    return plots;
  }

  /** For a job that was never measured from series, which a source may have all the same. */
  public List<Plot> tentative(boolean gpus) {
    return series().findAny().isPresent()
        ? List.of()
        : USUAL.stream().filter(plot -> gpus || !plot.by().equals("gpu")).toList();
  }

  public List<String> otherSeries() {
    return series()
        .filter(name -> USUAL.stream().noneMatch(plot -> plot.name().equals(name)))
        .toList();
  }

  private Stream<String> series() {
    return metrics.stream()
        .filter(figure -> figure.seriesSource() != null && !DERIVED.contains(figure.name()))
        .map(Figure::name);
  }
}
