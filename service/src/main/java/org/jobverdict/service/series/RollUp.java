package org.jobverdict.service.series;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.sources.SourceStatuses;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Moves hours from the inbox to the tiers, and does so again whenever more of one has come. */
@Component
class RollUp {
  private static final Logger LOG = LoggerFactory.getLogger(RollUp.class);
  private static final Duration RETRY = Duration.ofMinutes(10);
  private static final int HOURS_AT_ONCE = 100;
  private static final String HOUR = " where cluster = :cluster and node = :node and hour = :hour";

  private final DatabaseClient database;
  private final TransactionalOperator transaction;
  private final Partitions partitions;
  private final StoreSettings settings;
  private final SourceStatuses statuses;

  private record Place(String cluster, String node, long hour) {}

  RollUp(
      DatabaseClient database,
      TransactionalOperator transaction,
      Partitions partitions,
      StoreSettings settings,
      SourceStatuses statuses) {
    this.database = database;
    this.transaction = transaction;
    this.partitions = partitions;
    this.settings = settings;
    this.statuses = statuses;
  }

  /** Rolls up some of the hours that are due, and tells whether there were any. */
  Mono<Boolean> some(Instant now) {
    return database
        .sql(
            "select cluster, node, hour from series_hour where due <= :now order by due limit "
                + HOURS_AT_ONCE)
        .bind("now", now.getEpochSecond())
        .map(
            row ->
                new Place(
                    Cells.text(row, "cluster"), Cells.text(row, "node"), Cells.whole(row, "hour")))
        .all()
        .collectList()
        .filter(places -> !places.isEmpty())
        .delayUntil(places -> partitions.prepare(now))
        .delayUntil(places -> Flux.fromIterable(places).concatMap(place -> one(place, now)))
        .hasElement();
  }

  private Mono<Void> one(Place place, Instant now) {
    return transaction
        .transactional(
            sql("select from series_hour" + HOUR + " and due is not null for update", place)
                .map(row -> place)
                .one()
                .flatMap(locked -> new Move(place, now.getEpochSecond()).run()))
        .onErrorResume(fault -> !Outages.isOutage(fault), fault -> postpone(place, now, fault));
  }

  /** Its readings stay in the inbox, and the other hours go on. */
  private Mono<Void> postpone(Place place, Instant now, Throwable fault) {
    String what =
        "The series of "
            + place.node()
            + " from "
            + Instant.ofEpochSecond(place.hour())
            + " were not rolled up";
    LOG.error("{}", what, fault);
    return sql("update series_hour set due = :due" + HOUR, place)
        .bind("due", now.plus(RETRY).getEpochSecond())
        .then()
        .then(
            statuses.failed(place.cluster(), SeriesStore.NAME, what + "; the log has the cause."));
  }

  private DatabaseClient.GenericExecuteSpec sql(String statement, Place place) {
    return database
        .sql(statement)
        .bind("cluster", place.cluster())
        .bind("node", place.node())
        .bind("hour", place.hour());
  }

  /** Takes all rows of an hour, and writes one to each tier. */
  private final class Move {
    private final Place place;
    private final long now;
    private final Hour hour;
    private final Map<Tier, StoredBlock> earlier = new EnumMap<>(Tier.class);

    Move(Place place, long now) {
      this.place = place;
      this.now = now;
      hour = new Hour(place.node(), place.hour());
    }

    Mono<Void> run() {
      Flux<byte[]> stored =
          Flux.fromArray(Tier.values())
              .concatMap(
                  tier ->
                      sql("delete from " + tier.table + HOUR + " returning *", place)
                          .map(StoredBlock::of)
                          .all()
                          .doOnNext(block -> earlier.put(tier, block))
                          .filter(block -> tier == Tier.RAW))
              .map(StoredBlock::data);
      Flux<byte[]> waiting =
          sql("delete from series_inbox" + HOUR + " returning data", place)
              .map(row -> Cells.bytes(row, "data"))
              .all();
      return Flux.concat(stored, waiting)
          .publishOn(Schedulers.boundedElastic(), 32)
          .doOnNext(block -> hour.add(block, key -> true))
          .thenMany(Flux.fromArray(Tier.values()))
          .concatMap(this::write)
          .then(Mono.defer(this::note));
    }

    /**
     * Whether the hour's first readings have expired, so that its roll-ups know more than these.
     */
    private boolean partial() {
      StoredBlock raw = earlier.get(Tier.RAW);
      return raw == null ? !earlier.isEmpty() : raw.partial();
    }

    private Mono<Void> write(Tier tier) {
      // A part of the hour must not stand in a finer tier than the whole does.
      if (tier == Tier.FINE && partial() && !earlier.containsKey(tier)) {
        return Mono.empty();
      }
      return Mono.fromSupplier(() -> tier == Tier.RAW ? hour.sortedBytes() : rolledUp(tier).bytes())
          .subscribeOn(Schedulers.boundedElastic())
          .flatMap(
              data ->
                  sql(
                          "insert into "
                              + tier.table
                              + " values (:cluster, :node, :hour, :now, :step, :partial, :data)",
                          place)
                      .bind("now", now)
                      .bind("step", settings.step(tier))
                      .bind("partial", tier == Tier.RAW && partial())
                      .bind("data", data)
                      .then());
    }

    private RolledHour rolledUp(Tier tier) {
      RolledHour rolled = RolledHour.of(hour, settings.step(tier));
      StoredBlock before = earlier.get(tier);
      return before != null && partial()
          ? rolled.over(before.rolledUp(place.node(), key -> true))
          : rolled;
    }

    /** Repeats no longer count towards the hour's limit. */
    private Mono<Void> note() {
      return sql(
              "update series_hour set due = null, rolled_up = :now, readings = :readings" + HOUR,
              place)
          .bind("now", now)
          .bind("readings", hour.readingCount())
          .then();
    }
  }
}
