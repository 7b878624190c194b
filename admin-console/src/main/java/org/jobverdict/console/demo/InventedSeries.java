package org.jobverdict.console.demo;

import java.time.Clock;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.sample.Curve;
import org.jobverdict.sample.DemoYear;
import org.jobverdict.sample.YearJob;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The demo's monitoring. It works series out when they are asked for, so every job of the year has
 * charts and none are stored. No scan finds this class: only the demo makes it a bean.
 */
final class InventedSeries implements SeriesSource {
  static final String CLUSTER = "demo";

  private static final int FINEST_STEP = 60;
  private static final int COARSEST_STEP = 300;
  private static final int POINTS = 200;

  private final Clock clock;
  private volatile @Nullable DemoYear year;

  InventedSeries(Clock clock) {
    this.clock = clock;
  }

  /** The jobs that were stored before are not measured, and keep the figures of their records. */
  void connect(DemoYear invented) {
    year = invented;
  }

  @Override
  public String name() {
    return "monitoring";
  }

  @Override
  public boolean serves(String cluster) {
    return year != null && cluster.equals(CLUSTER);
  }

  @Override
  public Mono<Boolean> mayHold(SeriesQuery query) {
    return Mono.just(true);
  }

  @Override
  public Flux<Series> read(SeriesQuery query) {
    DemoYear known = year;
    return known == null
        ? Flux.empty()
        : Flux.fromIterable(query.rawJobIds())
            .mapNotNull(known::job)
            .concatMap(
                job ->
                    Flux.fromIterable(job.curves())
                        .filter(
                            curve ->
                                query.wants(curve.name()) && query.nodes().contains(curve.node()))
                        .map(curve -> sample(job, curve, query)))
            .filter(series -> series.size() > 0)
            .distinct(Series::key)
            .subscribeOn(Schedulers.boundedElastic());
  }

  private Series sample(YearJob job, Curve curve, SeriesQuery query) {
    long from = Math.max(job.start(), query.from().getEpochSecond());
    long to =
        Math.min(
            Math.min(job.end(), query.to().getEpochSecond()), clock.instant().getEpochSecond());
    int step = (int) Math.max(FINEST_STEP, Math.min(COARSEST_STEP, (to - from) / POINTS));
    Series.Builder series =
        Series.builder(
            new SeriesKey(curve.node(), curve.name(), curve.part(), curve.own() ? job.id() : ""),
            step);
    for (long second = from; second < to; second += step) {
      series.add(second, curve.value().applyAsDouble(second));
    }
    return series.build();
  }
}
