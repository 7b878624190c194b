package org.jobverdict.service.evaluations;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.List;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.Stretch;
import org.jobverdict.service.jobs.Stretch.Position;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.web.Period;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The table of the slices that evaluations are cut into. */
@Component
class Slices {
  /** Each slice is due by its place, so a small evaluation overtakes one that has gone far. */
  private static final String CUT =
      """
      with runs as (
        select listed_at, id, run, row_number() over (order by listed_at, id, run) as place from job
        where cluster = :cluster and listed_at >= :start and listed_at < :end),
      ends as (
        select listed_at, id, run from runs where place % :size = 0
        union all select :end, '', 0)
      insert into evaluation_slice (execution_time, evaluation, cluster, at_time, at_id, at_run, until_time, until_id, until_run)
      select to_timestamp(row_number() over sliced), :evaluation, :cluster,
        lag(listed_at, 1, :start) over sliced, lag(id, 1, '') over sliced, lag(run, 1, 0) over sliced, listed_at, id, run
      from ends window sliced as (order by listed_at, id, run)
      """;

  private static final String OPEN =
      """
      select slice.*, period_from, period_to from evaluation_slice slice join evaluation on evaluation.id = evaluation
      where task_instance = :id and not finished and state = 'running'
      """;

  private final DatabaseClient database;
  private final int size;

  /** {@code left} is what remains to be judged; the period is that of the whole evaluation. */
  record Slice(String id, long evaluation, Period period, Stretch left) {}

  @Section("jobverdict.evaluations")
  record Settings(@DefaultValue("20000") int sliceJobs) {
    Settings {
      if (sliceJobs < 1) {
        throw new IllegalArgumentException("slice-jobs must be at least 1");
      }
    }
  }

  Slices(DatabaseClient database, Settings settings) {
    this.database = database;
    this.size = settings.sliceJobs();
  }

  /** Adds at least one. */
  Mono<Void> cut(long evaluation, String cluster, Period period) {
    return database
        .sql(CUT)
        .bind("evaluation", evaluation)
        .bind("cluster", cluster)
        .bind("start", period.start())
        .bind("end", period.end())
        .bind("size", size)
        .then();
  }

  /** Empty once the slice or its evaluation has ended. */
  Mono<Slice> open(String id) {
    return database.sql(OPEN).bind("id", id).map(Slices::slice).one();
  }

  /** Locks its evaluation, and gives the slice if that is still running and it is where it was. */
  Mono<Slice> hold(Slice expected) {
    return database
        .sql("select from evaluation where id = :id for no key update")
        .bind("id", expected.evaluation())
        .then()
        .then(open(expected.id()))
        .filter(expected::equals);
  }

  Mono<Void> advance(Slice slice, Position position) {
    return database
        .sql(
            "update evaluation_slice set at_time = :time, at_id = :job, at_run = :run where task_instance = :id")
        .bind("id", slice.id())
        .bind("time", position.listedAt())
        .bind("job", position.id())
        .bind("run", position.run())
        .then();
  }

  /** Gives the clusters on which its evaluation still has slices to do. */
  Mono<List<String>> finish(Slice slice) {
    return database
        .sql("update evaluation_slice set finished = true where task_instance = :id")
        .bind("id", slice.id())
        .then()
        .then(
            database
                .sql(
                    "select distinct cluster from evaluation_slice where evaluation = :evaluation and not finished")
                .bind("evaluation", slice.evaluation())
                .mapValue(String.class)
                .all()
                .collectList());
  }

  private static Slice slice(Readable row) {
    return new Slice(
        Cells.text(row, "task_instance"),
        Cells.whole(row, "evaluation"),
        new Period(row.get("period_from", Instant.class), row.get("period_to", Instant.class)),
        new Stretch(Cells.text(row, "cluster"), position(row, "at"), position(row, "until")));
  }

  private static Position position(Readable row, String prefix) {
    return new Position(
        Cells.time(row, prefix + "_time"),
        Cells.text(row, prefix + "_id"),
        Cells.number(row, prefix + "_run"));
  }
}
