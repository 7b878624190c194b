package org.jobverdict.service.series;

import java.time.Instant;
import java.util.Set;
import reactor.core.publisher.Mono;

/** A bean that is told of pushed series. */
public interface SeriesListener {
  /**
   * Called once the values can be read and before the write is acknowledged, so it must be cheap.
   * If it fails, the sender is asked to send them again.
   */
  Mono<Void> arrived(String cluster, Set<String> nodes, Instant from, Instant to);
}
