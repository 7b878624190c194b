package org.jobverdict.service.metrics;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.jobverdict.service.sources.SourceStatuses;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The sources of series, asked within a limit of time, and with their faults made known. */
@Component
class Sources {
  private final List<SeriesSource> all;
  private final SourceStatuses statuses;
  private final MeasuringSettings settings;
  private final Set<List<String>> failing = ConcurrentHashMap.newKeySet();

  Sources(ObjectProvider<SeriesSource> all, SourceStatuses statuses, MeasuringSettings settings) {
    this.all = all.stream().sorted(Comparator.comparing(SeriesSource::name)).toList();
    this.statuses = statuses;
    this.settings = settings;
  }

  List<SeriesSource> serving(String cluster) {
    return all.stream().filter(source -> source.serves(cluster)).toList();
  }

  /** The names of those that keep their series elsewhere, so that nothing tells when more come. */
  List<String> outside(String cluster) {
    return serving(cluster).stream()
        .filter(source -> !source.announcesArrivals())
        .map(SeriesSource::name)
        .toList();
  }

  /** A turn for each source of the cluster. */
  List<Turn> turns(String cluster) {
    return serving(cluster).stream().map(source -> new Turn(source, false)).toList();
  }

  Mono<Void> report(String cluster, List<Turn> turns) {
    return Flux.fromIterable(turns).concatMap(turn -> turn.report(cluster, this)).then();
  }

  /** On a thread that may compute. Few series wait at a time, however many the job has. */
  Flux<Series> read(SeriesSource source, SeriesQuery query, Consumer<SeriesKey> absurd) {
    return inTime(Flux.defer(() -> source.read(query, absurd)))
        .publishOn(Schedulers.boundedElastic(), 16);
  }

  Mono<Boolean> mayHold(SeriesSource source, SeriesQuery query) {
    return inTime(Flux.defer(() -> source.mayHold(query))).next();
  }

  private <T> Flux<T> inTime(Flux<T> answer) {
    Duration limit = settings.given().timeout();
    return answer.timeout(
        limit,
        Mono.error(() -> new TimeoutException("It sent nothing for " + limit.toSeconds() + " s.")));
  }

  Mono<Void> succeeded(String cluster, SeriesSource source, @Nullable Instant dataUpTo) {
    boolean recovered = failing.remove(List.of(cluster, source.name()));
    if (source.announcesArrivals()) {
      // Its status is that of its writes.
      return recovered ? statuses.succeeded(cluster, source.name(), null) : Mono.empty();
    }
    return statuses.succeeded(cluster, source.name(), dataUpTo);
  }

  Mono<Void> failed(String cluster, SeriesSource source, String sentence) {
    failing.add(List.of(cluster, source.name()));
    return statuses.failed(cluster, source.name(), sentence);
  }
}
