package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;

/** The times that a request names. */
final class Asked {
  private Asked() {}

  /** The parameter {@code at}, or now. */
  static long time(Query query, Cluster cluster, Clock clock) {
    return requireNonNullElse(Period.time(query, "at", cluster.zone()), clock.instant())
        .toEpochMilli();
  }

  static Span span(Query query, Cluster cluster) {
    Period period = Period.of(query, cluster.zone());
    return Span.of(period.start(), period.end());
  }
}
