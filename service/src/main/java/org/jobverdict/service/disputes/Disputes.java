package org.jobverdict.service.disputes;

import static java.util.Objects.requireNonNull;
import static org.jobverdict.service.database.Cells.text;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.Case;
import org.jobverdict.service.jobs.CircumstanceSource;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of disputes. An accepted one is a circumstance of its run. */
@Component
class Disputes implements CircumstanceSource {
  private final DatabaseClient database;
  private final Clock clock;

  Disputes(DatabaseClient database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  @Override
  public Mono<UnaryOperator<Case>> about(String cluster, List<JobRecord> jobs) {
    return ofJobs(cluster, jobs, Dispute.ACCEPTED)
        .collectMultimap(Dispute::job)
        .map(
            accepted ->
                each ->
                    accepted.getOrDefault(each.job().id(), List.of()).stream()
                            .anyMatch(dispute -> dispute.concerns(each.job()))
                        ? new Case(each.job(), each.circumstances().withAcceptedDispute())
                        : each);
  }

  /** Those with that status about any run with the id of one of the jobs. */
  Flux<Dispute> ofJobs(String cluster, List<JobRecord> jobs, String status) {
    return database
        .sql(
            "select * from dispute where cluster = :cluster and job_id = any(:ids) and status = :status")
        .bind("cluster", cluster)
        .bind("ids", jobs.stream().map(JobRecord::id).toArray(String[]::new))
        .bind("status", status)
        .map(Disputes::dispute)
        .all();
  }

  /** Newest first. An empty status or job means any. A user sees those about their own jobs. */
  Flux<Dispute> below(
      Caller caller, String cluster, String status, String job, long id, int limit) {
    return database
        .sql(
            """
            select * from dispute where cluster = :cluster and id < :id
              and :status in ('', status) and :job in ('', job_id) and (:caller = '' or user_name = :caller)
            order by id desc limit :limit
            """)
        .bind("cluster", cluster)
        .bind("id", id)
        .bind("status", status)
        .bind("job", job)
        .bind("caller", caller.sqlParameter())
        .bind("limit", limit)
        .map(Disputes::dispute)
        .all();
  }

  Mono<Dispute> require(Caller caller, String cluster, String id) {
    return below(caller, cluster, "", "", NewestFirst.parse(id) + 1, 1)
        .filter(dispute -> dispute.id().equals(id))
        .singleOrEmpty()
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound("There is no dispute " + BadRecordException.quote(id) + ".")));
  }

  Mono<Dispute> open(String cluster, StoredRun run, String author, String comment) {
    JobRecord job = run.job();
    return database
        .sql(
            """
            insert into dispute (cluster, job_id, submit, start, user_name, conclusion, rule_set, author, comment, created, status)
            values (:cluster, :job, :submit, :start, :user, :conclusion, :ruleSet, :author, :comment, :now, 'open')
            returning *
            """)
        .bind("cluster", cluster)
        .bind("job", job.id())
        .bind("submit", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, job.submit()))
        .bind("start", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, job.start()))
        .bind("user", Parameters.in(R2dbcType.VARCHAR, job.user()))
        .bind("conclusion", requireNonNull(run.conclusion()))
        .bind("ruleSet", run.ruleSet())
        .bind("author", author)
        .bind("comment", comment)
        .bind("now", clock.instant())
        .map(Disputes::dispute)
        .one();
  }

  Mono<Dispute> decide(Dispute dispute, String status, String by, @Nullable String answer) {
    return database
        .sql(
            "update dispute set status = :status, decided_by = :by, decided = :now, answer = :answer where id = :id returning *")
        .bind("id", Long.parseLong(dispute.id()))
        .bind("status", status)
        .bind("by", by)
        .bind("now", clock.instant())
        .bind("answer", Parameters.in(R2dbcType.VARCHAR, answer))
        .map(Disputes::dispute)
        .one();
  }

  private static Dispute dispute(Readable row) {
    return new Dispute(
        text(row, "id"),
        text(row, "cluster"),
        text(row, "job_id"),
        row.get("submit", Instant.class),
        row.get("start", Instant.class),
        row.get("user_name", String.class),
        text(row, "conclusion"),
        text(row, "rule_set"),
        text(row, "author"),
        text(row, "comment"),
        Cells.time(row, "created"),
        text(row, "status"),
        row.get("decided_by", String.class),
        row.get("decided", Instant.class),
        row.get("answer", String.class));
  }
}
