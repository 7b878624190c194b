package org.jobverdict.service.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jobverdict.facts.series.Reduction;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.facts.series.Thinning;

/** Takes one source's series, and keeps the job's own that a chart shows. Not thread-safe. */
final class Drawing {
  private final Run run;
  private final Chart chart;
  private final Reduction reduction;
  private final List<Series> parts = new ArrayList<>();
  private int finestStep = Integer.MAX_VALUE;

  Drawing(Run run, Chart chart) {
    this.run = run;
    this.chart = chart;
    reduction = Reduction.of(run.job(), run.from(), run.to(), null);
  }

  void add(Series series) {
    reduction.add(series);
    finestStep = Math.min(finestStep, series.stepSeconds());
    SeriesKey key = series.key();
    boolean standsIn =
        chart.name().equals(SeriesNames.CPU) && key.name().equals(SeriesNames.CPU_IDLE);
    // A part with a dot is a task of a step.
    if (!chart.by().equals(Chart.BY_NODE)
        && (standsIn || key.name().equals(chart.name()))
        && key.part().matches("[^.]+")) {
      parts.add(Thinning.of(within(series, standsIn), chart.points()));
    }
  }

  /** By node and part. Only now is it known how large the nodes are, and so what is the job's. */
  List<Series> series() {
    if (chart.by().equals(Chart.BY_NODE)) {
      // The reduction spreads each sample over slots of its own, which must not look like samples.
      int points = (int) Math.min(chart.points(), (run.seconds() + finestStep - 1) / finestStep);
      return reduction.byNode(chart.name()).stream()
          .map(series -> Thinning.of(series, points))
          .toList();
    }
    Map<SeriesKey, Series> lines =
        new TreeMap<>(
            Comparator.comparing(SeriesKey::node)
                .thenComparingInt(key -> key.part().length())
                .thenComparing(SeriesKey::part));
    parts.stream()
        .filter(series -> series.size() > 0 && reduction.owns(series.key()))
        .forEach(
            series ->
                lines.merge(
                    series.key(),
                    series,
                    BinaryOperator.maxBy(Comparator.comparingInt(Series::size))));
    return List.copyOf(lines.values());
  }

  private Series within(Series series, boolean idle) {
    long to = run.to().getEpochSecond();
    Series.Builder inside = Series.builder(series.key(), series.stepSeconds());
    for (int i = 0; i < series.size(); i++) {
      // A digest that reaches past the end holds samples of the next job.
      boolean mixed = series.until(i) > to && series.min(i) < series.max(i);
      if (series.second(i) < run.from().getEpochSecond() || series.second(i) >= to || mixed) {
        continue;
      }
      if (idle) {
        inside.add(
            series.second(i), 100 - series.mean(i), 100 - series.max(i), 100 - series.min(i));
      } else {
        inside.add(series.second(i), series.mean(i), series.min(i), series.max(i));
      }
    }
    return inside.build();
  }
}
