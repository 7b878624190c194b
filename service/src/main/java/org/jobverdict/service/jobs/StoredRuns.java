package org.jobverdict.service.jobs;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.RecordMerge;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Visible;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Finds stored runs. */
@Component
public class StoredRuns {
  public static final String SUBMIT = "submit";

  private static final int RUNNING_PAGE = 256;

  private final DatabaseClient database;
  private final Clusters clusters;
  private final JobRows rows;

  StoredRuns(DatabaseClient database, Clusters clusters, JobRows rows) {
    this.clusters = clusters;
    this.rows = rows;
    this.database = database;
  }

  /**
   * The latest run with that id that the caller may see, or the one submitted at that time. Another
   * user's job gives the same 404 as none at all.
   */
  public Mono<StoredRun> require(
      Caller caller, String cluster, String id, @Nullable Instant submit) {
    JobFilter filter = JobFilter.of(cluster, Visible.always(caller)).and("id = ?", id);
    return (submit == null ? filter : filter.and("submit = ?", submit))
        .select(database, StoredRun.COLUMNS, "run desc", 1)
        .map(StoredRun::of)
        .one()
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There is no job "
                            + BadRecordException.quote(id)
                            + " on cluster "
                            + BadRecordException.quote(cluster)
                            + (submit == null ? "." : " that was submitted at " + submit + "."))));
  }

  /** The run that a request means by an id and its parameter {@link #SUBMIT}. */
  public Mono<StoredRun> requested(Caller caller, String cluster, String id, Query query) {
    return query.text(SUBMIT) == null
        ? require(caller, cluster, id, null)
        : clusters
            .require(cluster)
            .flatMap(
                found -> require(caller, cluster, id, Period.time(query, SUBMIT, found.zone())));
  }

  /**
   * The running jobs of a cluster, of all users, by id. Read a page at a time, as they are taken.
   */
  public Flux<StoredRun> running(String cluster) {
    return database
        .sql("select distinct id from job where cluster = :cluster and running order by id")
        .bind("cluster", cluster)
        .map(row -> Cells.of(row, 0, String.class))
        .all()
        .collectList()
        .flatMapIterable(ids -> ids)
        .buffer(RUNNING_PAGE)
        .concatMap(ids -> withIds(cluster, ids).collectList())
        .flatMapIterable(page -> page, 1)
        .filter(
            run -> Optional.ofNullable(run.job().state()).filter(JobState::running).isPresent());
  }

  /** Every run with one of these ids, of all users. */
  public Flux<StoredRun> withIds(String cluster, Collection<String> ids) {
    return rows.withIds(cluster, ids);
  }

  /** The first runs of a stretch, of all users. Only an empty answer shows its end. */
  public Flux<StoredRun> first(Stretch stretch, int most) {
    return database
        .sql(Stretch.page(StoredRun.COLUMNS, "*", most))
        .bindValues(stretch.values())
        .map(StoredRun::of)
        .all();
  }

  /**
   * Up to {@code size} runs that have the metric, drawn evenly from the {@code newest} runs of each
   * of the clusters, and listed by cluster. The same runs give the same sample.
   *
   * @param partitions empty for any
   */
  public Mono<Map<String, Collection<JobRecord>>> sample(
      List<String> names, List<String> partitions, String metric, int newest, int size) {
    return database
        .sql(
            """
            select cluster, records from job join (
              select latest.cluster, latest.id, latest.run
              from unnest(cast(:names as text[])) wanted, lateral (
                select cluster, id, run, partition, jsonb_exists(metrics, :metric) as measured from job
                where cluster = wanted order by listed_at desc, id desc, run desc limit %d) latest
              where measured and (cardinality(cast(:partitions as text[])) = 0 or partition = any(cast(:partitions as text[])))
              order by md5(latest.id) limit %d) drawn using (cluster, id, run)
            """
                .formatted(newest, size))
        .bind("names", names.toArray(String[]::new))
        .bind("partitions", partitions.toArray(String[]::new))
        .bind("metric", metric)
        .map(row -> Map.entry(Cells.of(row, 0, String.class), Cells.of(row, 1, String.class)))
        .all()
        .publishOn(Schedulers.parallel())
        .collectMultimap(
            Map.Entry::getKey, row -> RecordMerge.merge(StoredJson.records(row.getValue())));
  }

  /** How many runs a period has, on one cluster or on all. */
  public Mono<Long> count(@Nullable String cluster, Period period) {
    DatabaseClient.GenericExecuteSpec count =
        database
            .sql(
                "select count(*) from job where listed_at >= :start and listed_at < :end"
                    + (cluster == null ? "" : " and cluster = :cluster"))
            .bind("start", period.start())
            .bind("end", period.end());
    return (cluster == null ? count : count.bind("cluster", cluster))
        .map(row -> Cells.of(row, 0, Long.class))
        .one();
  }
}
