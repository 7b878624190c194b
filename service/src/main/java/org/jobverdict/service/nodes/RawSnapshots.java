package org.jobverdict.service.nodes;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.database.Outages;
import org.springframework.context.annotation.Bean;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of raw snapshots. */
@Component
class RawSnapshots {
  private final DatabaseClient database;
  private final Clock clock;
  private final SnapshotSettings settings;

  /** A snapshot without its text. */
  record SnapshotEntry(
      String id,
      String cluster,
      Instant at,
      Instant received,
      String source,
      int parserVersion,
      String timezone,
      boolean partial,
      int nodes,
      int allocated,
      int idle,
      int down,
      int other,
      int events,
      int bytes) {}

  RawSnapshots(DatabaseClient database, Clock clock, SnapshotSettings settings) {
    this.database = database;
    this.clock = clock;
    this.settings = settings;
  }

  /** The same text for the same time keeps its number. */
  Mono<Long> add(String cluster, Delivery delivery) {
    GroupCounts counts = delivery.counts();
    return database
        .sql(
            """
            insert into snapshot (cluster, at, digest, received, source, parser_version, timezone, partial,
              nodes, allocated, idle, down, other, events, bytes, gzipped)
            values (:cluster, :at, :digest, :now, :source, :version, :zone, :partial,
              :nodes, :allocated, :idle, :down, :other, :events, :bytes, :gzipped)
            on conflict (cluster, at, digest) do update set received = excluded.received
            returning id
            """)
        .bind("cluster", cluster)
        .bind("at", delivery.at().toEpochMilli())
        .bind("digest", delivery.digest())
        .bind("now", clock.millis())
        .bind("source", delivery.snapshot().source())
        .bind("version", NodeReader.VERSION)
        .bind("zone", delivery.zone().getId())
        .bind("partial", delivery.snapshot().partial())
        .bind("nodes", delivery.nodes().size())
        .bind("allocated", counts.allocated())
        .bind("idle", counts.idle())
        .bind("down", counts.down())
        .bind("other", counts.other())
        .bind("events", delivery.snapshot().events().size())
        .bind("bytes", delivery.bytes())
        .bind("gzipped", delivery.gzipped())
        .map(row -> Cells.whole(row, "id"))
        .one();
  }

  /** The latest first, from below a time and number. */
  Flux<SnapshotEntry> page(String cluster, Span period, Position below, int limit) {
    return database
        .sql(
            """
            select id, at, received, source, parser_version, timezone, partial, nodes, allocated, idle, down, other, events, bytes
            from snapshot where cluster = :cluster and at >= :from and at < :to and at <= :at and (at, id) < (:at, :id)
            order by at desc, id desc limit :limit
            """)
        .bind("cluster", cluster)
        .bind("from", period.from())
        .bind("to", period.to())
        .bind("at", below.time())
        .bind("id", below.number())
        .bind("limit", limit)
        .map(row -> entry(cluster, row))
        .all();
  }

  Mono<byte[]> gzipped(String cluster, long id) {
    return database
        .sql("select gzipped from snapshot where cluster = :cluster and id = :id")
        .bind("cluster", cluster)
        .bind("id", id)
        .map(row -> Cells.bytes(row, "gzipped"))
        .one();
  }

  /** Deletes those that are past their time at that moment. */
  Mono<Void> expire(Instant now) {
    return database
        .sql("delete from snapshot where received < :limit")
        .bind("limit", now.minus(settings.retention()).toEpochMilli())
        .then();
  }

  @Bean
  RecurringTask<Void> expireSnapshots() {
    return Tasks.recurring("expire-snapshots", FixedDelay.ofMinutes(10))
        .execute(
            (task, context) -> expire(clock.instant()).onErrorComplete(Outages::isOutage).block());
  }

  private static SnapshotEntry entry(String cluster, Readable row) {
    return new SnapshotEntry(
        Long.toString(Cells.whole(row, "id")),
        cluster,
        Instant.ofEpochMilli(Cells.whole(row, "at")),
        Instant.ofEpochMilli(Cells.whole(row, "received")),
        Cells.text(row, "source"),
        Cells.number(row, "parser_version"),
        Cells.text(row, "timezone"),
        Cells.flag(row, "partial"),
        Cells.number(row, "nodes"),
        Cells.number(row, "allocated"),
        Cells.number(row, "idle"),
        Cells.number(row, "down"),
        Cells.number(row, "other"),
        Cells.number(row, "events"),
        Cells.number(row, "bytes"));
  }
}
