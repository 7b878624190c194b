package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNullElse;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Each cluster's breaker. A census opens it, and only an administrator closes it. */
@Component
class Breakers {
  private static final Logger LOG = LoggerFactory.getLogger(Breakers.class);

  private final DatabaseClient database;
  private final Clusters clusters;
  private final Outbox outbox;
  private final AuditLog audit;
  private final ActionSettings settings;
  private final Clock clock;

  /**
   * All but {@code open} is about its last opening, and null if there was none.
   *
   * @param toleratedPercent stands in for the setting until the share of idle jobs is usual again
   */
  record Breaker(
      boolean open,
      @Nullable Instant opened,
      @Nullable String cause,
      @Nullable Instant closed,
      @Nullable String closedBy,
      @Nullable Integer toleratedPercent) {

    /** A window that reaches back before its closing may still hold the fault that was mended. */
    boolean heeds(Instant windowStart) {
      return closed == null || !windowStart.isBefore(closed);
    }
  }

  Breakers(
      DatabaseClient database,
      Clusters clusters,
      Outbox outbox,
      AuditLog audit,
      ActionSettings settings,
      Clock clock) {
    this.database = database;
    this.clusters = clusters;
    this.outbox = outbox;
    this.audit = audit;
    this.settings = settings;
    this.clock = clock;
  }

  Mono<Breaker> of(String cluster) {
    return database
        .sql("select * from breaker where cluster = :cluster")
        .bind("cluster", cluster)
        .map(
            row ->
                new Breaker(
                    Cells.flag(row, "open"),
                    Cells.time(row, "opened"),
                    Cells.text(row, "cause"),
                    row.get("closed", Instant.class),
                    row.get("closed_by", String.class),
                    row.get("tolerated_percent", Integer.class)))
        .one()
        .defaultIfEmpty(new Breaker(false, null, null, null, null, null));
  }

  /** {@code breaker} is the closed one for which the census was taken. */
  Mono<Void> weigh(String cluster, Breaker breaker, Census census) {
    int usual = settings.breakerPercent();
    String alarm =
        census.alarm(requireNonNullElse(breaker.toleratedPercent(), usual), settings.breakerJobs());
    if (alarm != null) {
      return clusters.locked(
          cluster,
          locked -> of(cluster).filter(breaker::equals).flatMap(same -> open(cluster, alarm)));
    }
    if (breaker.toleratedPercent() == null
        || !census.measuredAny()
        || census.alarm(usual, settings.breakerJobs()) != null) {
      return Mono.empty();
    }
    return database
        .sql("update breaker set tolerated_percent = null where cluster = :cluster")
        .bind("cluster", cluster)
        .then();
  }

  private Mono<Void> open(String cluster, String cause) {
    Instant now = clock.instant();
    LOG.warn("The breaker of {} opens, and holds back all actions there: {}", cluster, cause);
    Mono<Long> work =
        database
            .sql(
                """
                insert into breaker (cluster, open, opened, cause) values (:cluster, true, :now, :cause)
                on conflict (cluster) do update
                set open = true, opened = :now, cause = :cause, closed = null, closed_by = null, tolerated_percent = null
                """)
            .bind("cluster", cluster)
            .bind("now", now)
            .bind("cause", cause)
            .then()
            .then(outbox.add(Letters.breaker(cluster, cause, now)));
    return audit
        .recording("jobverdict", work, mail -> new AuditLog.Change("breaker.open", cluster, cause))
        .then();
  }

  Mono<Breaker> close(String cluster, @Nullable Integer toleratedPercent, String actor) {
    Mono<Breaker> work =
        database
            .sql(
                """
                update breaker set open = false, closed = :now, closed_by = :actor, tolerated_percent = :tolerated
                where cluster = :cluster and open
                """)
            .bind("cluster", cluster)
            .bind("now", clock.instant())
            .bind("actor", actor)
            .bind("tolerated", Parameters.in(R2dbcType.INTEGER, toleratedPercent))
            .fetch()
            .rowsUpdated()
            .flatMap(
                rows ->
                    rows > 0
                        ? of(cluster)
                        : Mono.error(Refusal.conflict("The breaker is not open.")));
    String detail =
        toleratedPercent == null ? "" : "Tolerates " + toleratedPercent + " % of idle jobs";
    return audit.recording(
        actor,
        clusters.locked(cluster, locked -> work),
        closed -> new AuditLog.Change("breaker.close", cluster, detail));
  }
}
