package org.jobverdict.service.evaluations;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of evaluations. Their work is in their {@link Slices}. */
@Component
public class Evaluations {
  private static final int MAX_RUNNING = 100;

  private final DatabaseClient database;
  private final StoredRuns runs;
  private final Clusters clusters;
  private final Slices slices;
  private final Clock clock;
  private final AuditLog audit;

  Evaluations(
      DatabaseClient database,
      StoredRuns runs,
      Clusters clusters,
      Slices slices,
      Clock clock,
      AuditLog audit) {
    this.audit = audit;
    this.database = database;
    this.runs = runs;
    this.clusters = clusters;
    this.slices = slices;
    this.clock = clock;
  }

  /** Begins within seconds of the commit. A null cluster means all. */
  public Mono<Evaluation> start(String actor, @Nullable String cluster, Period period) {
    return audit.recording(
        actor,
        insert(cluster, period).flatMap(row -> cut(row, period)),
        started -> change("evaluations.start", started));
  }

  Mono<Evaluation> stop(String actor, String id) {
    return audit.recording(
        actor,
        end(NewestFirst.parse(id), "stopped", null).then(require(id)),
        stopped -> change("evaluations.stop", stopped));
  }

  private static AuditLog.Change change(String action, Evaluation evaluation) {
    return new AuditLog.Change(
        action, evaluation.id(), evaluation.done() + " of " + evaluation.total() + " jobs done");
  }

  private Mono<Evaluation> insert(@Nullable String cluster, Period period) {
    return runs.count(cluster, period)
        .flatMap(
            total ->
                database
                    .sql(
                        """
                        insert into evaluation (cluster, period_from, period_to, state, total, created)
                        select :cluster, :from, :to, 'running', :total, :now
                        where (select count(*) from evaluation where state = 'running') < :most
                        returning *
                        """)
                    .bind("cluster", Parameters.in(R2dbcType.VARCHAR, cluster))
                    .bind("from", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, period.from()))
                    .bind("to", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, period.to()))
                    .bind("total", total)
                    .bind("now", clock.instant())
                    .bind("most", MAX_RUNNING)
                    .map(Evaluations::evaluation)
                    .one())
        .switchIfEmpty(
            Mono.error(() -> Refusal.busy(MAX_RUNNING + " evaluations are running already.")));
  }

  private Mono<Evaluation> cut(Evaluation evaluation, Period period) {
    long id = Long.parseLong(evaluation.id());
    return clusters
        .all()
        .map(Cluster::name)
        .filter(name -> evaluation.cluster() == null || evaluation.cluster().equals(name))
        .collectList()
        .flatMap(
            names ->
                names.isEmpty()
                    ? end(id, "done", null)
                    : Flux.fromIterable(names)
                        .concatMap(name -> slices.cut(id, name, period))
                        .then())
        .then(require(evaluation.id()));
  }

  Mono<Evaluation> require(String id) {
    return database
        .sql("select * from evaluation where id = :id")
        .bind("id", NewestFirst.parse(id))
        .map(Evaluations::evaluation)
        .one()
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There is no evaluation " + BadRecordException.quote(id) + ".")));
  }

  /** Newest first, from the one before that id. */
  Flux<Evaluation> before(long id, int limit) {
    return database
        .sql("select * from evaluation where id < :id order by id desc limit :limit")
        .bind("id", id)
        .bind("limit", limit)
        .map(Evaluations::evaluation)
        .all();
  }

  /** Changes nothing if it has ended already. It waits for the batch that is being written. */
  Mono<Void> end(long id, String state, @Nullable String failure) {
    return database
        .sql(
            """
            update evaluation set state = :state, failure = :failure,
              total = case when :state = 'done' then done else total end
            where id = :id and state = 'running'
            """)
        .bind("id", id)
        .bind("state", state)
        .bind("failure", Parameters.in(R2dbcType.VARCHAR, failure))
        .then();
  }

  Mono<Void> advance(long id, long done, long changed) {
    return database
        .sql(
            "update evaluation set done = done + :done, total = greatest(total, done + :done), changed = changed + :changed where id = :id")
        .bind("id", id)
        .bind("done", done)
        .bind("changed", changed)
        .then();
  }

  private static Evaluation evaluation(Readable row) {
    return new Evaluation(
        Cells.text(row, "id"),
        row.get("cluster", String.class),
        row.get("period_from", Instant.class),
        row.get("period_to", Instant.class),
        Cells.text(row, "state"),
        Cells.whole(row, "done"),
        Cells.whole(row, "total"),
        Cells.whole(row, "changed"),
        Cells.time(row, "created"),
        row.get("failure", String.class));
  }
}
