package org.jobverdict.service.series;

import static java.time.ZoneOffset.UTC;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Makes and drops the partitions of the tiers. Each is named after its first day. */
@Component
class Partitions {
  private final DatabaseClient database;
  private final TransactionalOperator transaction;
  private final StoreSettings settings;

  Partitions(DatabaseClient database, TransactionalOperator transaction, StoreSettings settings) {
    this.database = database;
    this.transaction = transaction;
    this.settings = settings;
  }

  /** Sees to it that what is rolled up at that time has a place. */
  Mono<Void> prepare(Instant now) {
    return Flux.fromArray(Tier.values())
        .concatMap(tier -> prepare(tier, now.getEpochSecond()))
        .then();
  }

  private Mono<Void> prepare(Tier tier, long now) {
    long start = now - now % tier.partitionSeconds;
    String create =
        "create table if not exists %s partition of %s for values from (%s) to (%s)"
            .formatted(name(tier, start), tier.table, start, start + tier.partitionSeconds);
    return starts(tier)
        .flatMap(starts -> starts.contains(start) ? Mono.empty() : change(tier, create));
  }

  /** Drops each partition whose newest row is past its tier's retention. */
  Mono<Void> expire(Instant now) {
    return Flux.fromArray(Tier.values())
        .concatMap(tier -> expire(tier, now))
        .then(
            database
                .sql("delete from series_hour where due is null and rolled_up < :limit")
                .bind("limit", now.minus(settings.rawRetention()).getEpochSecond())
                .then());
  }

  private Flux<Void> expire(Tier tier, Instant now) {
    Duration retention = settings.retention(tier);
    return retention == null
        ? Flux.empty()
        : starts(tier)
            .flatMapIterable(starts -> starts)
            .filter(start -> start + tier.partitionSeconds <= now.minus(retention).getEpochSecond())
            .concatMap(start -> change(tier, "drop table if exists " + name(tier, start)));
  }

  /** All readers wait behind a change, so it gives way to one that takes long, such as a backup. */
  private Mono<Void> change(Tier tier, String statement) {
    return transaction.transactional(
        // "If not exists" is tested before the statement's own lock, so two instances would clash.
        Flux.just("set local lock_timeout = '3s'", "lock table only " + tier.table, statement)
            .concatMap(each -> database.sql(each).then())
            .then());
  }

  private Mono<List<Long>> starts(Tier tier) {
    return database
        .sql(
            """
            select right(relname, 8) as day from pg_inherits join pg_class on pg_class.oid = inhrelid
            where inhparent = to_regclass(:table) and relname ~ '_[0-9]{8}$' order by 1
            """)
        .bind("table", tier.table)
        .map(
            row ->
                LocalDate.parse(Cells.text(row, "day"), BASIC_ISO_DATE)
                    .atStartOfDay(UTC)
                    .toEpochSecond())
        .all()
        .collectList();
  }

  private static String name(Tier tier, long start) {
    return tier.table
        + "_"
        + LocalDate.ofInstant(Instant.ofEpochSecond(start), UTC).format(BASIC_ISO_DATE);
  }
}
