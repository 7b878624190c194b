package org.jobverdict.service.jobs;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The queue of jobs that are due to be judged again. It is a table, so a restart loses none. */
@Component
public class StaleJobs {
  private static final int BATCH = 1000;
  private static final String QUEUED =
      """
      select id, coalesce(%s, 0) as bytes
      from (select * from stale_job where cluster = :cluster limit :batch) queued left join job using (cluster, id)
      """
          .formatted(PageBytes.OF_ROW);
  private static final String MARK =
      "insert into stale_job select distinct cluster, id from job where %s on conflict do nothing";

  private final DatabaseClient database;
  private final Clusters clusters;
  private final JobRows rows;
  private final Judging judging;

  StaleJobs(DatabaseClient database, Clusters clusters, JobRows rows, Judging judging) {
    this.database = database;
    this.clusters = clusters;
    this.rows = rows;
    this.judging = judging;
  }

  public Mono<Void> markRunning() {
    return database.sql(MARK.formatted("running")).then();
  }

  /**
   * Marks the jobs that ran on any of these nodes at some time of a period. The caller holds the
   * cluster's lock.
   *
   * @param nodes empty for all
   */
  public Mono<Void> markRunBetween(
      String cluster, Collection<String> nodes, Instant from, Instant to) {
    return mark(JobSpans.touching(":from", ":to"), cluster, nodes, from, to);
  }

  /** Like {@link #markRunBetween}, for the jobs that ended in the period. */
  public Mono<Void> markEndedBetween(
      String cluster, Collection<String> nodes, Instant from, Instant to) {
    return mark(
        "listed_at between :from and :to and ended_at is not null", cluster, nodes, from, to);
  }

  /** Judges one batch on each cluster that has any, and gives whether there was one. */
  public Mono<Boolean> judgeSome() {
    return database
        .sql("select name from cluster where exists (select from stale_job where cluster = name)")
        .map(row -> Cells.of(row, 0, String.class))
        .all()
        .collectList()
        .flatMapIterable(names -> names)
        .concatMap(this::judgeSome)
        .count()
        .map(count -> count > 0);
  }

  private Mono<Long> judgeSome(String name) {
    return clusters.locked(
        name,
        cluster ->
            database
                .sql(
                    """
                    delete from stale_job where cluster = :cluster
                      and id = any(array(%s))
                    returning id
                    """
                        .formatted(PageBytes.limit("id", QUEUED, "id")))
                .bind("cluster", name)
                .bind("batch", BATCH)
                .map(row -> Cells.of(row, 0, String.class))
                .all()
                .collectList()
                .flatMap(ids -> judgeNow(cluster, ids)));
  }

  /** Judges every run with these ids at once. The caller holds the cluster's lock. */
  public Mono<Long> judgeNow(Cluster cluster, List<String> ids) {
    return rows.withIds(cluster.name(), ids)
        .collectList()
        .flatMap(runs -> judging.again(cluster, runs));
  }

  /** Like {@link #judgeNow(Cluster, List)}, for the runs within a stretch. */
  Mono<Long> judgeNow(Cluster cluster, Stretch stretch, List<String> ids) {
    return rows.withIds(stretch, ids)
        .collectList()
        .flatMap(runs -> judging.again(cluster, runs, Judging.Occasion.EVALUATION));
  }

  private Mono<Void> mark(
      String when, String cluster, Collection<String> nodes, Instant from, Instant to) {
    String where = JobSpans.onNode("node in (select unnest(cast(:nodes as text[])))");
    return database
        .sql(MARK.formatted("cluster = :cluster and " + when + " and (:all or " + where + ")"))
        .bind("cluster", cluster)
        .bind("from", from)
        .bind("to", to)
        .bind("all", nodes.isEmpty())
        .bind("nodes", nodes.toArray(String[]::new))
        .then();
  }

  /** The caller holds the cluster's lock. */
  Mono<Void> mark(String cluster, Subject subject, String name) {
    return database
        .sql(MARK.formatted("cluster = :cluster and " + subject.jobColumn + " = :name"))
        .bind("cluster", cluster)
        .bind("name", name)
        .then();
  }
}
