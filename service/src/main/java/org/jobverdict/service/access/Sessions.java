package org.jobverdict.service.access;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.web.Refusal;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpStatus;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Who is signed in to the console. Only hashes of the sessions' secrets are kept. */
@Component
public final class Sessions {
  /** Use is noted no more often, so that most requests write nothing. */
  private static final Duration GRAIN = Duration.ofMinutes(1);

  private static final String VALID =
      """
      select name, role, user_name, sha256 as hash from console_session session
      where sha256 = :hash and created > :oldest and seen > :idlest and (password_mark is null or exists (
        select from login where login.name = session.name
        and encode(sha256(convert_to(bcrypt, 'UTF8')), 'hex') = password_mark))
      """;

  /** How long a session lasts without a request, and at most. */
  @Section("jobverdict.sessions")
  record Settings(@DefaultValue("4h") Duration idle, @DefaultValue("12h") Duration longest) {
    Settings {
      if (idle.toMinutes() < 5 || longest.toMinutes() < 5) {
        throw new IllegalArgumentException("idle and longest must be at least 5m");
      }
      if (idle.toDays() > 365 || longest.toDays() > 365) {
        throw new IllegalArgumentException("idle and longest must be at most 365d");
      }
    }
  }

  private final DatabaseClient database;
  private final DatabaseWatch watch;
  private final Clock clock;
  private final Settings settings;

  Sessions(DatabaseClient database, DatabaseWatch watch, Clock clock, Settings settings) {
    this.database = database;
    this.watch = watch;
    this.clock = clock;
    this.settings = settings;
  }

  /** The secret of a new session. Sessions past their time are cleared away on this occasion. */
  public Mono<String> open(Caller caller) {
    if (caller.role() == Role.INGEST) {
      return Mono.error(
          new Refusal(HttpStatus.FORBIDDEN, "This account only sends data, and cannot sign in."));
    }
    String secret = Secrets.token();
    Instant now = clock.instant();
    return watch.guard(
        new Grant(caller.name(), caller.role(), caller.user())
            .bind(
                database.sql(
                    """
                    with cleared as (delete from console_session where sha256 in (
                      select sha256 from console_session where created <= :oldest for update skip locked))
                    insert into console_session (sha256, name, role, user_name, password_mark, created, seen)
                    values (:hash, :name, :role, :user, nullif(:mark, ''), :now, :now)
                    """))
            .bind("hash", Secrets.sha256(secret))
            .bind(
                "mark",
                caller.proof() == Caller.Proof.PASSWORD ? Secrets.sha256(caller.hash()) : "")
            .bind("now", now)
            .bind("oldest", now.minus(settings.longest()))
            .then()
            .thenReturn(secret));
  }

  /** Empty if there is no such session, or no longer. It counts as use. */
  public Mono<Caller> resume(String secret) {
    Instant now = clock.instant();
    String noting =
        "with valid as (%s), noted as (update console_session set seen = :now".formatted(VALID)
            + " where sha256 in (select hash from valid) and seen < :lately) select * from valid";
    return watch.guard(
        caller(
            database.sql(noting).bind("now", now).bind("lately", now.minus(GRAIN)),
            Secrets.sha256(secret)));
  }

  public Mono<Void> close(String secret) {
    return watch.guard(
        database
            .sql("delete from console_session where sha256 = :hash")
            .bind("hash", Secrets.sha256(secret))
            .then());
  }

  /** Whether there was one of that name. */
  Mono<Boolean> closeAll(String name) {
    return database
        .sql("delete from console_session where name = :name")
        .bind("name", name)
        .fetch()
        .rowsUpdated()
        .map(rows -> rows > 0);
  }

  /** Does not count as use. */
  Mono<Caller> find(String hash) {
    return Mono.defer(() -> caller(database.sql(VALID), hash));
  }

  private Mono<Caller> caller(DatabaseClient.GenericExecuteSpec query, String hash) {
    Instant now = clock.instant();
    return query
        .bind("hash", hash)
        .bind("oldest", now.minus(settings.longest()))
        .bind("idlest", now.minus(settings.idle()))
        .map(row -> Caller.of(row, Caller.Proof.SESSION))
        .one();
  }
}
