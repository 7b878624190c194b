package org.jobverdict.service.metrics;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.Metric;
import org.jspecify.annotations.Nullable;

/**
 * A reduced metric as the API gives it. A reduction that its source does not give is null.
 *
 * @param source accounting, summary or series
 * @param coverage the share of the run that was measured, from 0 to 1
 * @param usable whether it covers enough, and is recent enough, for rules to see it
 * @param seriesSource the source whose series were reduced, if any; the two components after it are
 *     of those series
 */
public record MetricView(
    String name,
    double avg,
    @Nullable Double min,
    @Nullable Double max,
    @Nullable Double avgMin,
    @Nullable Double avgMax,
    boolean atMost,
    String source,
    double coverage,
    boolean usable,
    @Nullable String seriesSource,
    @Nullable Integer stepSeconds,
    @Nullable Instant measuredUntil) {
  /** By name: the metrics that rules see, and then those of other names that they do not. */
  static List<MetricView> of(JobFacts facts, Map<String, Figure> figures) {
    Map<String, MetricView> views = new TreeMap<>();
    figures.forEach((name, figure) -> views.put(name, of(figure.metric(), false, figure)));
    facts
        .doubtful()
        .forEach(metric -> views.put(metric.name(), of(metric, false, figures.get(metric.name()))));
    facts
        .metrics()
        .forEach(metric -> views.put(metric.name(), of(metric, true, figures.get(metric.name()))));
    return List.copyOf(views.values());
  }

  private static MetricView of(Metric metric, boolean usable, @Nullable Figure figure) {
    Reading reading = figure != null && figure.metric().equals(metric) ? figure.reading() : null;
    return new MetricView(
        metric.name(),
        metric.avg(),
        known(metric.min()),
        known(metric.max()),
        known(metric.avgMin()),
        known(metric.avgMax()),
        metric.atMost(),
        metric.source(),
        metric.coverage(),
        usable,
        reading == null ? null : reading.source(),
        reading == null ? null : reading.stepSeconds(),
        reading == null ? null : Instant.ofEpochSecond(reading.lastSecond()));
  }

  private static @Nullable Double known(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
