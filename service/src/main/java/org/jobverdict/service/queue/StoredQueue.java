package org.jobverdict.service.queue;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jobverdict.facts.queue.QueueJob;
import org.jobverdict.facts.queue.QueuePeriod;
import org.jobverdict.facts.queue.QueueSpan;
import org.jobverdict.facts.queue.QueueTally;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Period;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Takes a cluster's stored jobs through the tally that the command line uses. */
@Component
class StoredQueue {
  private static final String CONCERNED =
      " from job where cluster = :cluster and left_at >= :from and submit < :to";

  private static final String SPAN =
      """
      select min(submit), max(case when isfinite(left_at) then left_at else greatest(submit, started_at) end)"""
          + CONCERNED;

  /** The driver's cost is by the row, so each row packs the jobs that left on one day. */
  private static final String JOBS =
      """
      select string_agg(timestamptz_send(submit) || timestamptz_send(coalesce(started_at, 'infinity'))
        || timestamptz_send(coalesce(ended_at, 'infinity')) || timestamptz_send(left_at)
        || int4send(coalesce(cores, -1)), '')"""
          + CONCERNED
          + " group by floor(date_part('epoch', left_at) / 86400)";

  /** PostgreSQL sends a time as microseconds since then, and infinity as the largest of them. */
  private static final Instant SENT_FROM = Instant.parse("2000-01-01T00:00:00Z");

  private final DatabaseClient database;

  StoredQueue(DatabaseClient database) {
    this.database = database;
  }

  Mono<QueueTally> tally(String cluster, QueuePeriod period) {
    return span(cluster, period)
        .publishOn(Schedulers.parallel())
        .map(span -> new QueueTally(period, span.orElse(null)))
        .flatMap(
            tally ->
                select(JOBS, cluster, period)
                    .map(row -> Cells.of(row, 0, byte[].class))
                    .all()
                    .publishOn(Schedulers.parallel(), 4)
                    .doOnNext(jobs -> unpack(ByteBuffer.wrap(jobs), tally))
                    .then(Mono.just(tally)));
  }

  private Mono<Optional<QueueSpan>> span(String cluster, QueuePeriod period) {
    if (period.from() != null && period.to() != null) {
      return Mono.just(Optional.empty());
    }
    return select(SPAN, cluster, period)
        .map(
            row ->
                Optional.ofNullable(row.get(0, Instant.class))
                    .map(first -> new QueueSpan(first, Cells.of(row, 1, Instant.class))))
        .one();
  }

  private DatabaseClient.GenericExecuteSpec select(String sql, String cluster, QueuePeriod period) {
    Period bounds = new Period(period.from(), period.to());
    return database
        .sql(sql)
        .bind("cluster", cluster)
        .bind("from", bounds.start())
        .bind("to", bounds.end());
  }

  private static void unpack(ByteBuffer jobs, QueueTally tally) {
    while (jobs.hasRemaining()) {
      Instant submit = Objects.requireNonNull(time(jobs));
      Instant start = time(jobs);
      Instant end = time(jobs);
      Instant left = time(jobs);
      int cores = jobs.getInt();
      tally.add(new QueueJob(submit, start, end, left, cores < 0 ? null : cores));
    }
  }

  private static @Nullable Instant time(ByteBuffer jobs) {
    long micros = jobs.getLong();
    return micros == Long.MAX_VALUE
        ? null
        : SENT_FROM.plusSeconds(Math.floorDiv(micros, 1_000_000));
  }
}
