package org.jobverdict.service.digests;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.mail.Links;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads a week's jobs a page at a time, and holds no connection in between. */
@Component
class Weeks {
  private static final int PAGE = 500;

  /**
   * While the breaker was open the measurements were in doubt, and they stay so once it is closed.
   */
  private static final String SELECT =
      """
      with page as materialized (
        select *, coalesce(started_at, listed_at) as began from job
        where cluster = :cluster and (listed_at, id, run) > (:time, :id, :run) and listed_at < :to
          and month is not null and user_name is not null
        order by listed_at, id, run limit %d),
      trouble as materialized (
        select * from (
          select began, coalesce(ended, 'infinity') as ended, nodes from incident
          where cluster = :cluster and status in ('confirmed', 'suggested')
          union all
          select opened, case when open then 'infinity' else closed end, '{}' from breaker where cluster = :cluster) as each
        where began < :to and ended >= (select min(began) from page))
      select id, run, listed_at, verdict_number, records, outcome, conclusion, rule_set, user_name, tags,
        case when outcome = 'inefficient' then verdict else '{}' end as verdict,
        state is not distinct from 'COMPLETED' as completed, cast(elapsed_seconds as float8) as seconds,
        coalesce(cores, 0) as cores, coalesce(gpus, 0) as gpus,
        cast(metrics -> 'cpu' as float8) as cpu, cast(metrics -> 'gpu' as float8) as gpu,
        cast(metrics -> 'gpu-least' as float8) as least_gpu, cast(metrics -> 'memory-share' as float8) as memory_share,
        coalesce(waste_core_hours, 0) as waste_cores, coalesce(waste_gpu_hours, 0) as waste_gpus,
        exists (select from trouble where trouble.began <= page.listed_at and trouble.ended >= page.began
          and (cardinality(trouble.nodes) = 0 or trouble.nodes && page.nodes)) as troubled
      from page order by listed_at, id, run
      """
          .formatted(PAGE);

  private final DatabaseClient database;
  private final Links links;

  Weeks(DatabaseClient database, Links links) {
    this.database = database;
    this.links = links;
  }

  /**
   * Of the jobs that ended from {@code from} to before {@code to}. It arrives off the event loop.
   */
  Mono<Week> of(String cluster, Instant from, Instant to, DigestSettings settings) {
    return page(cluster, from, "", 0, to)
        .expand(
            page -> {
              if (page.size() < PAGE) {
                return Mono.empty();
              }
              StoredRun last = page.get(PAGE - 1).stored();
              return page(cluster, last.listedAt(), last.id(), last.run(), to);
            })
        .publishOn(Schedulers.boundedElastic(), 1)
        .collect(() -> new Week(cluster, settings, links), (week, page) -> page.forEach(week::add));
  }

  private Mono<List<Run>> page(String cluster, Instant time, String id, int run, Instant to) {
    return database
        .sql(SELECT)
        .bind("cluster", cluster)
        .bind("time", time)
        .bind("id", id)
        .bind("run", run)
        .bind("to", to)
        .map(Weeks::run)
        .all()
        .collectList();
  }

  private static Run run(Readable row) {
    return new Run(
        new StoredRun(
            Cells.text(row, "id"),
            Cells.number(row, "run"),
            Cells.time(row, "listed_at"),
            Cells.whole(row, "verdict_number"),
            Cells.text(row, "records"),
            "{}",
            Cells.text(row, "verdict"),
            Cells.text(row, "outcome"),
            row.get("conclusion", String.class),
            Cells.text(row, "rule_set")),
        Cells.text(row, "user_name"),
        Cells.flag(row, "troubled"),
        Cells.flag(row, "completed"),
        List.of(Cells.of(row, "tags", String[].class)),
        figure(row, "seconds"),
        Cells.number(row, "cores"),
        Cells.number(row, "gpus"),
        figure(row, "cpu"),
        figure(row, "gpu"),
        figure(row, "least_gpu"),
        figure(row, "memory_share"),
        figure(row, "waste_cores"),
        figure(row, "waste_gpus"));
  }

  private static double figure(Readable row, String column) {
    return Objects.requireNonNullElse(row.get(column, Double.class), Double.NaN);
  }
}
