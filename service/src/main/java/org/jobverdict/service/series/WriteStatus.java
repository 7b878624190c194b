package org.jobverdict.service.series;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jobverdict.service.sources.SourceStatuses;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Shows writes in the status of sources. Hundreds come each second, so only changes are noted, and
 * bad lines have a status of their own, which the good lines of other nodes do not clear at once.
 */
@Component
class WriteStatus {
  static final String LINES = SeriesStore.NAME + "-lines";

  private static final Duration REPEAT = Duration.ofSeconds(5);

  /** Longer than any sender pauses between two writes. */
  private static final Duration FAULT_SHOWN = Duration.ofSeconds(Readings.MAX_GAP_SECONDS);

  private record Success(Instant at, Instant dataUpTo) {}

  /** The last noted state of the lines, and the nodes whose next good write ends a fault. */
  private record Fault(Instant at, boolean present, Set<String> nodes) {}

  private final SourceStatuses statuses;
  private final Clock clock;
  private final Map<String, Success> successes = new ConcurrentHashMap<>();
  private final Map<String, Fault> faults = new ConcurrentHashMap<>();

  WriteStatus(SourceStatuses statuses, Clock clock) {
    this.statuses = statuses;
    this.clock = clock;
  }

  Mono<Void> stored(String cluster, Batch batch) {
    if (batch.hours().isEmpty()) {
      return Mono.empty();
    }
    Instant now = clock.instant();
    Success noted = successes.get(cluster);
    if (noted != null
        && now.isBefore(noted.at().plus(REPEAT))
        && !batch.last().isAfter(noted.dataUpTo())) {
      return Mono.empty();
    }
    successes.put(cluster, new Success(now, batch.last()));
    return statuses.succeeded(cluster, SeriesStore.NAME, batch.last());
  }

  Mono<Void> bad(String cluster, Set<String> nodes, String sentence) {
    Instant now = clock.instant();
    Fault noted = faults.get(cluster);
    // Even if every node sends nonsense.
    if (noted != null && noted.present() && now.isBefore(noted.at().plusSeconds(1))) {
      return Mono.empty();
    }
    faults.put(cluster, new Fault(now, true, nodes));
    return statuses.failed(cluster, LINES, sentence);
  }

  Mono<Void> good(String cluster, Set<String> nodes) {
    Instant now = clock.instant();
    Fault noted = faults.get(cluster);
    boolean mended = noted != null && noted.present() && nodes.containsAll(noted.nodes());
    // Another instance may have noted a fault, so even a good state is noted now and then.
    if (nodes.isEmpty()
        || (noted != null && !mended && now.isBefore(noted.at().plus(FAULT_SHOWN)))) {
      return Mono.empty();
    }
    faults.put(cluster, new Fault(now, false, Set.of()));
    return statuses.succeeded(cluster, LINES, null);
  }
}
