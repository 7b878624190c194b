package org.jobverdict.service.digests;

import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.mail.Outbox;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Who wants no monthly statistics. The choice holds on every cluster. */
@Component
class OptOuts {
  private final DatabaseClient database;
  private final Outbox outbox;
  private final AuditLog audit;

  OptOuts(DatabaseClient database, Outbox outbox, AuditLog audit) {
    this.database = database;
    this.outbox = outbox;
    this.audit = audit;
  }

  Mono<Boolean> has(String user) {
    return database
        .sql("select user_name from opt_out where user_name = :user")
        .bind("user", user)
        .fetch()
        .one()
        .hasElement();
  }

  /** The user whose mail had a link with that secret; empty if none had. */
  Mono<String> linked(String secret) {
    return database
        .sql("select user_name from digest where opt_out_hash = :hash")
        .bind("hash", Secrets.sha256(secret))
        .map(row -> Cells.text(row, "user_name"))
        .one();
  }

  /** Only a change is audited, so that repeating a request leaves no trace. */
  Mono<Void> set(String user, boolean optedOut, String actor) {
    Mono<Long> change =
        database
            .sql(
                optedOut
                    ? "insert into opt_out values (:user) on conflict do nothing"
                    : "delete from opt_out where user_name = :user")
            .bind("user", user)
            .fetch()
            .rowsUpdated()
            .filter(rows -> rows > 0)
            .delayUntil(rows -> optedOut ? withdrawWaiting(user) : Flux.empty());
    return audit
        .recording(
            actor,
            change,
            rows ->
                new AuditLog.Change(
                    "mail-preferences.edit",
                    user,
                    optedOut ? "No monthly statistics" : "Monthly statistics"))
        .then();
  }

  private Flux<Boolean> withdrawWaiting(String user) {
    return database
        .sql(
            "select id from mail where user_name = :user and template = :template and state = 'waiting'")
        .bind("user", user)
        .bind("template", DigestTemplates.MONTHLY)
        .map(row -> Cells.whole(row, "id"))
        .all()
        .collectList()
        .flatMapIterable(ids -> ids)
        .concatMap(outbox::withdraw);
  }
}
