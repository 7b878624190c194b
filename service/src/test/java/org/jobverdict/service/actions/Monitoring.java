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

/** Reports the one core of each node that a test has named, every ten seconds. */
@Component
class Monitoring implements SeriesSource {
  static final double SILENT = Double.NaN;

  private final Map<String, Map<String, NavigableMap<Long, Double>>> clusters =
      new ConcurrentHashMap<>();

  void report(String cluster, String node, Instant from, double percent) {
    clusters
        .computeIfAbsent(cluster, name -> new ConcurrentHashMap<>())
        .computeIfAbsent(node, name -> new ConcurrentSkipListMap<>(Map.of(0L, SILENT)))
        .put(from.getEpochSecond(), percent);
  }

  void forget(String cluster) {
    clusters.remove(cluster);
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
        .filter(node -> query.nodes().contains(node.getKey()) && query.wants("cpu"))
        .map(node -> series(node.getKey(), node.getValue(), query))
        .filter(series -> series.size() > 0);
  }

  private static Series series(String node, NavigableMap<Long, Double> use, SeriesQuery query) {
    Series.Builder series = Series.builder(new SeriesKey(node, "cpu", "0", ""), 10);
    for (long second = query.from().getEpochSecond();
        second < query.to().getEpochSecond();
        second += 10) {
      double percent = use.floorEntry(second).getValue();
      if (!Double.isNaN(percent)) {
        series.add(second, percent);
      }
    }
    return series.build();
  }
}
