package org.jobverdict.service.metrics;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;

/**
 * A metric from series, as it stands for a run now.
 *
 * @param metric with its coverage of the run as far as that has come
 * @param unfit whether rules may not see it, as it speaks of too little of the run or of too long
 *     ago
 */
record Figure(Metric metric, Reading reading, boolean unfit) {
  /** Sources that differ in coverage by less than a tenth are told apart by their steps. */
  private static final Comparator<Figure> BETTER_LAST =
      Comparator.<Figure, Boolean>comparing(Figure::usable)
          .thenComparing(figure -> !figure.metric.atMost())
          .thenComparingLong(figure -> Math.round(10 * figure.metric.coverage()))
          .thenComparingInt(figure -> -figure.reading.stepSeconds());

  /** These are wrong, not merely less sure, for a run that went on after they were measured. */
  private static final Set<String> OF_THE_END =
      Set.of(
          MetricNames.IDLE_AT_END,
          MetricNames.GPU_IDLE_AT_END,
          MetricNames.SLOW_AT_END,
          MetricNames.ENERGY,
          MetricNames.GPU_ENERGY);

  /** The best figure of each name from stored readings, which the run may have outgrown. */
  static SortedMap<String, Figure> best(List<Reading> readings, Run run, Duration staleAfter) {
    List<Figure> all = new ArrayList<>();
    for (Reading reading : readings) {
      if (reading.provisional() && run.finished()) {
        continue;
      }
      double share = Math.min(1, (double) reading.seconds() / run.seconds());
      boolean stopped = reading.lastSecond() + staleAfter.toSeconds() < run.to().getEpochSecond();
      for (Metric metric : reading.metrics()) {
        boolean unfit = run.finished() ? share < 1 && OF_THE_END.contains(metric.name()) : stopped;
        all.add(new Figure(metric.withCoverage(metric.coverage() * share), reading, unfit));
      }
    }
    return best(all);
  }

  static SortedMap<String, Figure> best(List<Figure> all) {
    SortedMap<String, Figure> best = new TreeMap<>();
    all.forEach(
        figure -> best.merge(figure.metric.name(), figure, BinaryOperator.maxBy(BETTER_LAST)));
    return best;
  }

  /** A record may have figures from series of its own, as from an archive; the fuller one stays. */
  static JobRecord addTo(JobRecord job, Collection<Figure> figures) {
    Map<List<String>, Metric> metrics = new LinkedHashMap<>();
    Stream.concat(
            job.metrics().stream(),
            figures.stream().filter(figure -> !figure.unfit).map(Figure::metric))
        .forEach(
            metric ->
                metrics.merge(
                    List.of(metric.name(), metric.source()),
                    metric,
                    BinaryOperator.maxBy(Comparator.comparingDouble(Metric::coverage))));
    JobRecord.Builder measured = job.toBuilder();
    measured.metrics = List.copyOf(metrics.values());
    return measured.build();
  }

  boolean usable() {
    return !unfit && metric.coverage() >= JobFacts.LEAST_COVERAGE;
  }
}
