package org.jobverdict.service.slurm;

import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** How far each cluster's accounting has been read, and which periods are still owed. */
@Component
class Positions {
  /** After an outage the controller needs a while to hand slurmdbd what it has queued. */
  private static final int OVERLAPS_TO_SETTLE = 3;

  private final DatabaseClient database;
  private final TransactionalOperator transaction;

  record Position(Instant firstPoll, Instant historyFrom, Instant watermark) {}

  record Gap(long id, Instant since, Instant until) {}

  Positions(DatabaseClient database, TransactionalOperator transaction) {
    this.database = database;
    this.transaction = transaction;
  }

  /** That of a cluster which has never been polled lies at the present. */
  Mono<Position> of(String cluster, Instant now) {
    return database
        .sql("select * from slurm_position where cluster = :cluster")
        .bind("cluster", cluster)
        .map(
            row ->
                new Position(
                    Cells.time(row, "first_poll"),
                    Cells.time(row, "history_from"),
                    Cells.time(row, "watermark")))
        .one()
        .defaultIfEmpty(new Position(now, now, now));
  }

  /** Where a poll begins. After downtime it stays short, and the rest is left to the slices. */
  static Instant from(Position position, SlurmSettings settings, Instant now) {
    boolean usable = !behind(position, settings, now) && position.watermark().isBefore(now);
    return (usable ? position.watermark() : now).minus(settings.overlap());
  }

  private static boolean behind(Position position, SlurmSettings settings, Instant now) {
    return position.watermark().plus(settings.interval()).plus(settings.overlap()).isBefore(now);
  }

  /** Notes that the poll which began now has been stored, and what it left out. */
  Mono<Void> advance(String cluster, Position before, SlurmSettings settings, Instant now) {
    Instant history =
        ObjectUtils.min(before.historyFrom(), before.firstPoll().minus(settings.backfill()));
    Mono<Void> owed = owe(cluster, history, before.historyFrom(), now);
    if (behind(before, settings, now)) {
      Instant since = before.watermark().minus(settings.overlap());
      Instant settled = now.plus(settings.overlap().multipliedBy(OVERLAPS_TO_SETTLE));
      owed = owed.then(owe(cluster, since, now, now)).then(owe(cluster, since, now, settled));
    }
    return transaction.transactional(
        owed.then(
            database
                .sql(
                    """
                    insert into slurm_position values (:cluster, :first, :history, :now)
                    on conflict (cluster) do update set history_from = :history, watermark = :now
                    """)
                .bind("cluster", cluster)
                .bind("first", before.firstPoll())
                .bind("history", history)
                .bind("now", now)
                .then()));
  }

  private Mono<Void> owe(String cluster, Instant since, Instant until, Instant due) {
    return !since.isBefore(until)
        ? Mono.empty()
        : database
            .sql(
                "insert into slurm_gap (cluster, since, until, due) values (:cluster, :since, :until, :due)")
            .bind("cluster", cluster)
            .bind("since", since)
            .bind("until", until)
            .bind("due", due)
            .then();
  }

  /** The most recent one that is due. */
  Mono<Gap> nextGap(String cluster, Instant now) {
    return database
        .sql(
            "select * from slurm_gap where cluster = :cluster and due <= :now order by until desc limit 1")
        .bind("cluster", cluster)
        .bind("now", now)
        .map(
            row ->
                new Gap(Cells.whole(row, "id"), Cells.time(row, "since"), Cells.time(row, "until")))
        .one();
  }

  /** Notes that the gap has been read back to that time. */
  Mono<Void> shorten(Gap gap, Instant until) {
    var statement =
        until.isAfter(gap.since())
            ? database
                .sql("update slurm_gap set until = :until where id = :id")
                .bind("until", until)
            : database.sql("delete from slurm_gap where id = :id");
    return statement.bind("id", gap.id()).then();
  }
}
