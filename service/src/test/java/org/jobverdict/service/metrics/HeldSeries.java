package org.jobverdict.service.metrics;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesListener;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A source whose series a test sets. It serves only the clusters that a test has named. */
abstract class HeldSeries implements SeriesSource {
  private final Map<String, Map<SeriesKey, Series>> held = new ConcurrentHashMap<>();
  private final Set<String> broken = ConcurrentHashMap.newKeySet();
  private final Set<String> digested = ConcurrentHashMap.newKeySet();
  private final Map<String, Mono<Void>> gates = new ConcurrentHashMap<>();
  private final List<SeriesQuery> asked = new CopyOnWriteArrayList<>();

  @Component
  static final class Outside extends HeldSeries {
    @Override
    public String name() {
      return "held-outside";
    }
  }

  @Component
  static final class Pushed extends HeldSeries {
    private final SeriesListener listener;

    Pushed(Arrivals listener) {
      this.listener = listener;
    }

    @Override
    public String name() {
      return "held-pushed";
    }

    @Override
    public boolean announcesArrivals() {
      return true;
    }

    @Override
    void put(String cluster, Series... all) {
      super.put(cluster, all);
      for (Series series : all) {
        Instant first = Instant.ofEpochSecond(series.second(0));
        Instant last = Instant.ofEpochSecond(series.second(series.size() - 1));
        listener.arrived(cluster, Set.of(series.key().node()), first, last).block();
      }
    }
  }

  /** A point every ten seconds, whose value depends on the seconds since the first. */
  static Series series(
      String node,
      String name,
      String part,
      Instant from,
      long seconds,
      LongToDoubleFunction value) {
    Series.Builder series = Series.builder(new SeriesKey(node, name, part, ""), 10);
    for (long second = 0; second < seconds; second += 10) {
      series.add(from.getEpochSecond() + second, value.applyAsDouble(second));
    }
    return series.build();
  }

  /** The use of each core of a node that has four. */
  static Series[] cores(String node, Instant from, long seconds, LongToDoubleFunction percent) {
    return IntStream.range(0, 4)
        .mapToObj(core -> series(node, "cpu", "" + core, from, seconds, percent))
        .toArray(Series[]::new);
  }

  void put(String cluster, Series... all) {
    held.compute(
        cluster,
        (name, before) -> {
          Map<SeriesKey, Series> after = new HashMap<>(before == null ? Map.of() : before);
          Stream.of(all).forEach(series -> after.put(series.key(), series));
          return after;
        });
  }

  void expire(String cluster) {
    held.put(cluster, Map.of());
  }

  void fail(String cluster) {
    broken.add(cluster);
  }

  void mend(String cluster) {
    broken.remove(cluster);
  }

  /** From now on, it answers with one point for each step of the question that has any. */
  void digest(String cluster) {
    digested.add(cluster);
  }

  /** Answers wait until the sink is completed. */
  Sinks.Empty<Void> delay(String cluster) {
    Sinks.Empty<Void> gate = Sinks.empty();
    gates.put(cluster, gate.asMono());
    return gate;
  }

  private static Series inSteps(Series fine, SeriesQuery query) {
    int step = Math.max(fine.stepSeconds(), (int) query.step().toSeconds());
    Series.Builder coarse = Series.builder(fine.key(), step);
    long last = Long.MIN_VALUE;
    for (int i = 0; i < fine.size(); i++) {
      long second = fine.second(i) - (fine.second(i) - fine.second(0)) % step;
      if (second > last) {
        coarse.add(second, fine.mean(i));
        last = second;
      }
    }
    return coarse.build();
  }

  long questions(String cluster) {
    return asked.stream().filter(query -> query.cluster().equals(cluster)).count();
  }

  @Override
  public boolean serves(String cluster) {
    return held.containsKey(cluster);
  }

  /** A broken source breaks off after its last series. */
  @Override
  public Flux<Series> read(SeriesQuery query) {
    asked.add(query);
    return Flux.fromIterable(held.get(query.cluster()).values())
        .filter(
            series ->
                query.nodes().contains(series.key().node()) && query.wants(series.key().name()))
        .map(series -> digested.contains(query.cluster()) ? inSteps(series, query) : series)
        .delaySubscription(gates.getOrDefault(query.cluster(), Mono.empty()))
        .concatWith(
            broken.contains(query.cluster())
                ? Mono.error(new IllegalStateException("It hung up."))
                : Mono.empty());
  }
}
