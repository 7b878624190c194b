package org.jobverdict.service.suggestions;

import java.time.Instant;
import org.jobverdict.facts.incident.Stall;
import reactor.core.publisher.Flux;

/**
 * A feature that knows when running jobs stopped working. It calls {@link DueDays#dataChanged} when
 * its answer changes.
 */
public interface StallSource {
  /** Those that touch the period, uncut. */
  Flux<Stall> stalls(String cluster, Instant from, Instant to);
}
