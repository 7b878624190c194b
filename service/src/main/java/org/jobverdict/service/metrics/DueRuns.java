package org.jobverdict.service.metrics;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.JobSpans;
import org.jobverdict.service.jobs.RecordListener;
import org.jobverdict.service.web.Period;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The runs that are due to be measured. Whoever writes holds the cluster's lock. */
@Component
class DueRuns implements RecordListener {
  /**
   * A running job is measured again once it has grown by a quarter, so that a young one keeps its
   * coverage, and at the latest after the interval.
   */
  private static final String STORED =
      marking(
          """
          select distinct on (id, started_at) :cluster, id, started_at, given.until,
            case when (m.basis, m.finished) = (given.basis, given.finished) and not given.finished
                and given.until - m.until < least(:interval * interval '1 second', (m.until - started_at) / 4)
              then m.measured_at + :interval * interval '1 second' else :now end
          from unnest(cast(:ids as text[]), cast(:starts as timestamptz[]), cast(:untils as timestamptz[]),
              cast(:bases as integer[]), cast(:finished as boolean[])) given(id, started_at, until, basis, finished)
            left join (select * from measurement where cluster = :cluster) m using (id, started_at)
          where (m.basis, m.until, m.finished) is distinct from (given.basis, given.until, given.finished)
          """);

  /** A prolog's clock and Slurm's differ, so a later record may move a run's start a little. */
  private static final String MOVED =
      """
      with given(id, started_at) as %1$s,
      moved as (
        select distinct on (given.id, given.started_at) given.id, m.started_at as old, given.started_at as new
        from given join measurement m on m.cluster = :cluster and m.id = given.id
          and m.started_at between given.started_at - interval '1 minute' and given.started_at + interval '1 minute'
        where (m.id, m.started_at) not in (select * from given)
          and not exists (select from measurement own where (own.cluster, own.id, own.started_at) = (:cluster, given.id, given.started_at)))
      update measurement m set started_at = new from moved where (m.cluster, m.id, m.started_at) = (:cluster, moved.id, old)
      """
          .formatted(RunKey.GIVEN);

  private static final String IN_PERIOD =
      marking(
          """
          select distinct on (2, 3) cluster, id, date_trunc('second', started_at), %s, :now from job
          where cluster = :cluster and started_at is not null and cardinality(nodes) > 0
            and (listed_at >= :from and listed_at < :to or running)
          """
              .formatted(JobSpans.END));

  private final DatabaseClient database;
  private final Sources sources;
  private final MeasuringSettings settings;
  private final Clock clock;

  /**
   * A due run.
   *
   * @param sources the names of those to ask; null for all
   * @param number changes whenever the run is marked again
   */
  record Due(RunKey run, @Nullable List<String> sources, long number) {}

  /** When to ask some sources again. */
  record Retry(Due due, List<String> sources, Instant at) {}

  DueRuns(DatabaseClient database, Sources sources, MeasuringSettings settings, Clock clock) {
    this.database = database;
    this.sources = sources;
    this.settings = settings;
    this.clock = clock;
  }

  /** The statement that makes due what a query gives: cluster, id, start, end and earliest time. */
  static String marking(String runs) {
    return """
        insert into measurement_due as due (cluster, id, started_at, until, not_before) %s
        on conflict (cluster, id, started_at) do update set until = excluded.until, sources = null,
          not_before = least(due.not_before, excluded.not_before), number = excluded.number
        """
        .formatted(runs);
  }

  @Override
  public Mono<Void> stored(String cluster, List<JobRecord> jobs) {
    return watched(cluster)
        .map(
            period ->
                jobs.stream()
                    .map(Run::of)
                    .filter(
                        run ->
                            run != null
                                && !run.to().isBefore(period.start())
                                && !run.from().isAfter(period.end()))
                    .toList())
        .filter(runs -> !runs.isEmpty())
        .flatMap(
            runs ->
                RunKey.bind(database.sql(MOVED), cluster, runs.stream().map(Run::key).toList())
                    .then()
                    .then(mark(cluster, runs)));
  }

  /** The time for which the cluster may have series; empty if it has none. */
  private Mono<Period> watched(String cluster) {
    return sources.outside(cluster).isEmpty()
        ? database
            .sql("select first_at, last_at from series_span where cluster = :cluster")
            .bind("cluster", cluster)
            .map(row -> new Period(row.get(0, Instant.class), row.get(1, Instant.class)))
            .one()
        : Mono.just(new Period(null, null));
  }

  private Mono<Void> mark(String cluster, List<Run> runs) {
    return RunKey.bind(database.sql(STORED), cluster, runs.stream().map(Run::key).toList())
        .bind("untils", runs.stream().map(Run::to).toArray(Instant[]::new))
        .bind("bases", runs.stream().map(Run::basis).toArray(Integer[]::new))
        .bind("finished", runs.stream().map(Run::finished).toArray(Boolean[]::new))
        .bind("interval", settings.interval().toSeconds())
        .bind("now", clock.instant())
        .then();
  }

  /**
   * Marks the runs of a period and the running ones, and gives their number; empty without series.
   */
  Mono<Long> mark(String cluster, Period period) {
    return watched(cluster).flatMap(any -> markAll(cluster, period));
  }

  private Mono<Long> markAll(String cluster, Period period) {
    return database
        .sql(IN_PERIOD)
        .bind("cluster", cluster)
        .bind("from", period.start())
        .bind("to", period.end())
        .bind("now", clock.instant())
        .fetch()
        .rowsUpdated();
  }

  /** Marks the recent runs if the cluster has never had one of these sources before. */
  Mono<Void> markIfNew(String cluster, List<String> names) {
    return database
        .sql(
            "insert into measured_source select :cluster, unnest(cast(:names as text[])) on conflict do nothing")
        .bind("cluster", cluster)
        .bind("names", names.toArray(String[]::new))
        .fetch()
        .rowsUpdated()
        .filter(added -> added > 0)
        .flatMap(
            added ->
                markAll(
                    cluster, new Period(clock.instant().minus(settings.given().lookBack()), null)))
        .then();
  }

  Mono<List<String>> clustersWithWork() {
    return database
        .sql(
            "select name from cluster where exists (select from measurement_due where cluster = name and not_before <= :now)")
        .bind("now", clock.instant())
        .map(row -> Cells.of(row, 0, String.class))
        .all()
        .collectList();
  }

  /** The newest of those whose time has come. */
  Mono<List<Due>> next(String cluster, int limit) {
    return database
        .sql(
            "select * from measurement_due where cluster = :cluster and not_before <= :now order by until desc limit :limit")
        .bind("cluster", cluster)
        .bind("now", clock.instant())
        .bind("limit", limit)
        .map(
            row -> {
              String[] only = row.get("sources", String[].class);
              return new Due(
                  RunKey.of(row), only == null ? null : List.of(only), Cells.whole(row, "number"));
            })
        .all()
        .collectList();
  }

  Mono<Boolean> isDue(String cluster, RunKey run) {
    return RunKey.bind(
            database.sql(
                "select id from measurement_due where cluster = :cluster and (id, started_at) in "
                    + RunKey.GIVEN),
            cluster,
            List.of(run))
        .fetch()
        .all()
        .hasElements();
  }

  /**
   * Ends the turn of these runs. One that was marked again since it was taken stays due, after a
   * pause, or a stream of marks would keep it at the head of the queue.
   */
  Mono<Void> settle(String cluster, List<Due> taken, List<Retry> retries) {
    Set<Long> waiting =
        retries.stream().map(retry -> retry.due().number()).collect(Collectors.toSet());
    List<RunKey> runs = taken.stream().map(Due::run).toList();
    String these = " where cluster = :cluster and (id, started_at) in " + RunKey.GIVEN;
    Mono<Void> drop =
        RunKey.bind(
                database.sql("delete from measurement_due" + these + " and number = any(:done)"),
                cluster,
                runs)
            .bind(
                "done",
                taken.stream()
                    .map(Due::number)
                    .filter(number -> !waiting.contains(number))
                    .toArray(Long[]::new))
            .then();
    Mono<Void> pause =
        RunKey.bind(
                database.sql("update measurement_due set not_before = :soon" + these),
                cluster,
                runs)
            .bind("soon", clock.instant().plusSeconds(1))
            .then();
    Mono<Void> postpone =
        RunKey.bind(
                database.sql(
                    """
                    update measurement_due due set not_before = given.at, sources = string_to_array(given.names, chr(10))
                    from unnest(cast(:ids as text[]), cast(:starts as timestamptz[]), cast(:numbers as bigint[]),
                      cast(:times as timestamptz[]), cast(:names as text[])) given(id, started_at, number, at, names)
                    where due.cluster = :cluster and (due.id, due.started_at, due.number) = (given.id, given.started_at, given.number)
                    """),
                cluster,
                retries.stream().map(retry -> retry.due().run()).toList())
            .bind(
                "numbers", retries.stream().map(retry -> retry.due().number()).toArray(Long[]::new))
            .bind("times", retries.stream().map(Retry::at).toArray(Instant[]::new))
            .bind(
                "names",
                retries.stream()
                    .map(retry -> String.join("\n", retry.sources()))
                    .toArray(String[]::new))
            .then();
    return drop.then(pause).then(retries.isEmpty() ? Mono.empty() : postpone);
  }
}
