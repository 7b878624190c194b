package org.jobverdict.service.audit;

import java.time.Clock;
import java.time.Instant;
import java.util.function.Function;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Period;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of changes. An entry is committed with its change, or not at all. */
@Component
public class AuditLog {
  private final DatabaseClient database;
  private final TransactionalOperator transaction;
  private final Clock clock;

  /** What was done to what. It must hold no secret. */
  public record Change(String action, String subject, String detail) {}

  record AuditEntry(
      String id, Instant time, String actor, String action, String subject, String detail) {}

  AuditLog(DatabaseClient database, TransactionalOperator transaction, Clock clock) {
    this.database = database;
    this.transaction = transaction;
    this.clock = clock;
  }

  /** Runs the work in a transaction, and records the change if it gives a result. */
  public <T> Mono<T> recording(String actor, Mono<T> work, Function<T, Change> change) {
    return transaction.transactional(
        work.delayUntil(result -> record(actor, change.apply(result))));
  }

  private Mono<Void> record(String actor, Change change) {
    return database
        .sql(
            "insert into audit (happened, actor, action, subject, detail) values (:now, :actor, :action, :subject, :detail)")
        .bind("now", clock.instant())
        .bind("actor", actor)
        .bind("action", change.action())
        .bind("subject", change.subject())
        .bind("detail", change.detail())
        .then();
  }

  /** Of any action, if that is empty. */
  Flux<AuditEntry> below(long id, String action, Period period, int limit) {
    return database
        .sql(
            """
            select * from audit where id < :id and :action in ('', action) and happened >= :start and happened < :end
            order by id desc limit :limit
            """)
        .bind("id", id)
        .bind("action", action)
        .bind("start", period.start())
        .bind("end", period.end())
        .bind("limit", limit)
        .map(
            row ->
                new AuditEntry(
                    Cells.text(row, "id"),
                    Cells.time(row, "happened"),
                    Cells.text(row, "actor"),
                    Cells.text(row, "action"),
                    Cells.text(row, "subject"),
                    Cells.text(row, "detail")))
        .all();
  }
}
