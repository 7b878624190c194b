package org.jobverdict.service.influx;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.influx.Results.Table;
import org.jobverdict.service.remote.Batches;
import org.jobverdict.service.remote.Gathering;
import org.jobverdict.service.remote.NodeNames;
import org.jobverdict.service.remote.Samples;
import org.jobverdict.service.remote.Site;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesRule;
import org.jobverdict.service.series.ValueKind;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads the points of a batch of nodes, with one request for all measurements of a database. */
final class PointReader implements Batches.Reader {
  private final Site<InfluxSettings> site;
  private final SeriesQuery query;
  private final NodeNames nodes;
  private final List<Measurement> measurements;
  private final Gathering gathering;

  PointReader(
      Site<InfluxSettings> site,
      SeriesQuery query,
      List<String> nodes,
      Consumer<SeriesKey> absurd) {
    this.site = site;
    this.query = query;
    this.nodes = site.names(nodes);
    measurements =
        Measurement.of(site.mapping(), query::wants).stream()
            .filter(one -> one.jobTag().isEmpty() || !query.rawJobIds().isEmpty())
            .toList();
    gathering = new Gathering(query, absurd);
  }

  @Override
  public Mono<Void> read(long from, long until) {
    List<String> statements = measurements.stream().map(one -> select(one, from, until)).toList();
    return Flux.fromIterable(site.settings().databases())
        .filter(database -> !statements.isEmpty())
        .concatMap(
            database ->
                Results.ask(site.server(), database, statements)
                    .doOnNext(answers -> add(database, answers)))
        .then();
  }

  private boolean thinned(Measurement measurement) {
    return Batches.thinning(query) > 0 && measurement.averages();
  }

  private String select(Measurement measurement, long from, long until) {
    List<String> conditions = new ArrayList<>();
    conditions.add(Measurement.period(from, until));
    conditions.add(Measurement.matching(site.mapping().nodeTag(), nodes.pattern()));
    if (!measurement.jobTag().isEmpty()) {
      conditions.add(
          Measurement.matching(measurement.jobTag(), NodeNames.anyOf(query.rawJobIds())));
    }
    Map<String, String> tags = site.settings().tags();
    return thinned(measurement)
        ? measurement.select(field -> "mean(" + field + ")", tags, conditions)
            + " GROUP BY time("
            + Batches.thinning(query)
            + "s), * fill(none)"
        : measurement.select(field -> field, tags, conditions) + " GROUP BY *";
  }

  private void add(String database, List<List<Table>> answers) {
    for (int i = 0; i < answers.size(); i++) {
      Measurement measurement = measurements.get(i);
      for (SeriesRule rule : measurement.rules()) {
        // A mean stands at the beginning of its interval, and a point of Telegraf's at the end.
        ValueKind kind = thinned(measurement) ? ValueKind.GAUGE : rule.definition().kind();
        readings(rule, answers.get(i))
            .forEach(
                (key, readings) ->
                    gathering.add(
                        key,
                        List.of(database, rule),
                        samples(readings),
                        kind,
                        DoubleUnaryOperator.identity()));
      }
    }
  }

  /** Tags that change, such as a GPU's pstate, split one of our series into several tables. */
  private Map<SeriesKey, SortedMap<Long, Double>> readings(SeriesRule rule, List<Table> tables) {
    Map<SeriesKey, SortedMap<Long, Double>> merged = new LinkedHashMap<>();
    for (Table table : tables) {
      String node = nodes.nodeOf(table.tags().getOrDefault(site.mapping().nodeTag(), ""));
      SeriesKey key = node == null ? null : rule.key(node, table.tags());
      if (key == null || !(key.job().isEmpty() || query.rawJobIds().contains(key.job()))) {
        continue;
      }
      for (List<@Nullable Object> point : table.points()) {
        Double value = rule.value(field -> table.number(point, field));
        if (value != null) {
          merged
              .computeIfAbsent(key, any -> new TreeMap<>())
              .merge(
                  Table.second(point), value.isNaN() ? Double.POSITIVE_INFINITY : value, Math::max);
        }
      }
    }
    return merged;
  }

  private static Samples samples(SortedMap<Long, Double> readings) {
    Samples samples = new Samples();
    readings.forEach((second, value) -> samples.add(1000 * second, value));
    return samples;
  }

  @Override
  public Flux<Series> series() {
    return Flux.fromStream(gathering::series);
  }
}
