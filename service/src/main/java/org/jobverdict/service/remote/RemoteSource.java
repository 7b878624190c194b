package org.jobverdict.service.remote;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.springframework.core.env.Environment;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A source with a server for each cluster that is given one.
 *
 * @param <S> the settings of one cluster
 */
public abstract class RemoteSource<S extends Endpoint> implements SeriesSource, AutoCloseable {
  private final String name;
  private final Map<String, Site<S>> sites = new HashMap<>();
  private final Readers<S> readers;

  /**
   * Makes the reader of a batch of nodes.
   *
   * @param <T> the settings of one cluster
   */
  public interface Readers<T extends Endpoint> {
    Batches.Reader of(
        Site<T> site, SeriesQuery query, List<String> nodes, Consumer<SeriesKey> absurd);
  }

  protected RemoteSource(
      Environment configuration, Endpoint.Product product, Class<S> type, Readers<S> readers) {
    this.readers = readers;
    name = product.section();
    Site.all(configuration, product, type).forEach(site -> sites.put(site.cluster(), site));
  }

  /** Whether the server has anything at all of that time, found out without reading it. */
  protected abstract Mono<Boolean> reaches(Site<S> site, Instant from, Instant to);

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean serves(String cluster) {
    return sites.containsKey(cluster);
  }

  @Override
  public final Flux<Series> read(SeriesQuery query) {
    return read(query, key -> {});
  }

  @Override
  public final Flux<Series> read(SeriesQuery query, Consumer<SeriesKey> absurd) {
    Site<S> site = sites.get(query.cluster());
    if (site == null) {
      return Flux.empty();
    }
    return Batches.read(
        query, site.settings().concurrency(), nodes -> readers.of(site, query, nodes, absurd));
  }

  @Override
  public final Mono<Boolean> mayHold(SeriesQuery query) {
    Site<S> site = sites.get(query.cluster());
    return site == null ? Mono.just(false) : reaches(site, query.from(), query.to());
  }

  @Override
  public final void close() {
    sites.values().forEach(site -> site.server().close());
  }
}
