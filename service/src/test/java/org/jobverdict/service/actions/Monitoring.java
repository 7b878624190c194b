package org.jobverdict.service.actions;

import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;

/** Reports the one core, and any GPU, of each node that a test has named, every ten seconds. */
@Component
class Monitoring implements SeriesSource {
  static final double SILENT = Double.NaN;

  private final Map<String, Map<SeriesKey, NavigableMap<Long, Double>>> clusters =
      new ConcurrentHashMap<>();

  /** How far all series are behind. */
  volatile int lagSeconds;

  void report(String cluster, String node, Instant from, double percent) {
    report(cluster, node, "cpu", from, percent);
  }

  void report(String cluster, String node, String series, Instant from, double value) {
    clusters
        .computeIfAbsent(cluster, name -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            new SeriesKey(node, series, "0", ""),
            key -> new ConcurrentSkipListMap<>(Map.of(0L, SILENT)))
        .put(from.getEpochSecond(), value);
  }

  void forget(String cluster) {
    clusters.remove(cluster);
    lagSeconds = 0;
  }

  @Override
  public String name() {
    return "staged";
  }

  @Override
  public boolean serves(String cluster) {
    return clusters.containsKey(cluster);
  }

  @Override
  public Flux<Series> read(SeriesQuery query) {
    return Flux.fromIterable(clusters.getOrDefault(query.cluster(), Map.of()).entrySet())
        .filter(
            each ->
                query.nodes().contains(each.getKey().node()) && query.wants(each.getKey().name()))
        .map(each -> series(each.getKey(), each.getValue(), query))
        .filter(series -> series.size() > 0);
  }

  private Series series(SeriesKey key, NavigableMap<Long, Double> use, SeriesQuery query) {
    Series.Builder series = Series.builder(key, 10);
    for (long second = query.from().getEpochSecond();
        second < query.to().getEpochSecond() - lagSeconds;
        second += 10) {
      double percent = use.floorEntry(second).getValue();
      if (!Double.isNaN(percent)) {
        series.add(second, percent);
      }
    }
    return series.build();
  }
}
