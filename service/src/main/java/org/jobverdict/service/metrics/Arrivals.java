package org.jobverdict.service.metrics;

import java.time.Clock;
import java.time.Instant;
import java.util.Set;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.JobSpans;
import org.jobverdict.service.series.SeriesListener;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Notes each write of series in one row, and matches many of them with jobs at a time. */
@Component
class Arrivals implements SeriesListener {
  private static final int BATCH = 20_000;

  /**
   * Values at the very end of a running job are its ordinary stream, and wait for its next turn.
   * Any others are late, and the pause for them doubles, so that a backlog which comes in a
   * thousand writes is measured ten times.
   */
  private static final String MATCH =
      """
      with taken as (
        delete from series_arrival
        where number in (select number from series_arrival where cluster = :cluster order by number limit :batch)
        returning *),
      spanned as (
        insert into series_span as span select cluster, min(first_at), max(last_at) from taken group by cluster
        on conflict (cluster) do update set first_at = least(span.first_at, excluded.first_at),
          last_at = greatest(span.last_at, excluded.last_at)),
      written as materialized (
        select node, min(first_at) as first_at, max(last_at) as last_at from taken, unnest(nodes) node group by node),
      touched as (
        select job.id, date_trunc('second', job.started_at) as started_at, %s as until,
          job.ended_at is null as running, min(written.first_at) as first_at
        from job, unnest(job.nodes) its(node), written
        where job.cluster = :cluster and %s
          and written.node = its.node and written.first_at <= %1$s and written.last_at >= job.started_at
        group by 1, 2, 3, 4)
      %s
      """
          .formatted(
              JobSpans.END,
              JobSpans.touching(
                  "(select min(first_at) from written)", "(select max(last_at) from written)"),
              DueRuns.marking(
                  """
                  select distinct on (id, started_at) :cluster, id, started_at, touched.until, coalesce(measured_at + interval '1 second' *
                    case when running and first_at > touched.until - least(interval '1 minute', (touched.until - started_at) / 4)
                      then :interval else least(:interval, 2 ^ least(rounds - 1, 30)) end, :now)
                  from touched left join (select * from measurement where cluster = :cluster) measured using (id, started_at)
                  """));

  private final DatabaseClient database;
  private final Clusters clusters;
  private final MeasuringSettings settings;
  private final Clock clock;

  Arrivals(DatabaseClient database, Clusters clusters, MeasuringSettings settings, Clock clock) {
    this.database = database;
    this.clusters = clusters;
    this.settings = settings;
    this.clock = clock;
  }

  @Override
  public Mono<Void> arrived(String cluster, Set<String> nodes, Instant from, Instant to) {
    return database
        .sql(
            "insert into series_arrival (cluster, nodes, first_at, last_at) values (:cluster, :nodes, :from, :to)")
        .bind("cluster", cluster)
        .bind("nodes", nodes.toArray(String[]::new))
        .bind("from", from)
        .bind("to", to)
        .then();
  }

  /** Makes the runs due that the noted writes touch. A job that comes later is due by itself. */
  Mono<Void> match() {
    return database
        .sql("select distinct cluster from series_arrival")
        .map(row -> Cells.of(row, 0, String.class))
        .all()
        .collectList()
        .flatMapIterable(names -> names)
        .concatMap(name -> clusters.createdAndLocked(name, cluster -> match(name)))
        .then();
  }

  private Mono<Void> match(String cluster) {
    return database
        .sql(MATCH)
        .bind("cluster", cluster)
        .bind("batch", BATCH)
        .bind("interval", settings.interval().toSeconds())
        .bind("now", clock.instant())
        .then();
  }
}
