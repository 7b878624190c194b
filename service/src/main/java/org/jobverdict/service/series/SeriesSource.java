package org.jobverdict.service.series;

import java.util.function.Consumer;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A place that keeps time series. Each is a bean. */
public interface SeriesSource {
  /** As the status of sources shows it. */
  String name();

  boolean serves(String cluster);

  /** Whether it tells every {@link SeriesListener} of all that it gets, and notes its successes. */
  default boolean announcesArrivals() {
    return false;
  }

  /**
   * Whether its figures only stand in for accounting's. They are dropped when the job ends, or when
   * it no longer gives their series.
   */
  default boolean whileRunningOnly() {
    return false;
  }

  /** Each key at most once. Fails when it cannot answer, and is empty when there is no data. */
  Flux<Series> read(SeriesQuery query);

  /** Also tells, on any thread, of each series left out since most of it cannot be true. */
  default Flux<Series> read(SeriesQuery query, Consumer<SeriesKey> absurd) {
    return read(query);
  }

  /** False only if {@link #read} would surely give nothing. It may be asked of a long period. */
  default Mono<Boolean> mayHold(SeriesQuery query) {
    return read(query).hasElements();
  }
}
