package org.jobverdict.service.access;

import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.database.Lookups;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Bearer tokens, of which only hashes are kept. */
@Component
final class Tokens {
  /** A token as it is listed. */
  record Token(String id, String name, Role role, @Nullable String user, Instant created) {}

  /** A token as it is shown, once. */
  record NewToken(String id, String name, Role role, @Nullable String user, String token) {}

  private final DatabaseClient database;
  private final Lookups<String, Caller> lookups;
  private final Clock clock;
  private final @Nullable String configured;
  private final Throttle throttle;

  Tokens(DatabaseClient database, DatabaseWatch watch, Clock clock, AccessSettings settings) {
    this.database = database;
    this.lookups = new Lookups<>(watch, this::findAll);
    this.clock = clock;
    configured =
        settings.adminToken() == null ? null : Secrets.sha256(settings.adminToken().reveal());
    throttle = new Throttle(20, clock, "Too many wrong tokens came from this address; wait.");
  }

  Mono<NewToken> create(Grant grant) {
    String secret = Secrets.token();
    return grant
        .bind(
            database.sql(
                "insert into token (name, role, user_name, sha256, created)"
                    + " values (:name, :role, :user, :hash, :now) returning id::text"))
        .bind("hash", Secrets.sha256(secret))
        .bind("now", clock.instant())
        .mapValue(String.class)
        .one()
        .map(id -> new NewToken(id, grant.name(), grant.role(), grant.user(), secret));
  }

  Flux<Token> all() {
    return database
        .sql("select id, name, role, user_name, created from token order by id")
        .map(
            row ->
                new Token(
                    Cells.text(row, "id"),
                    Cells.text(row, "name"),
                    Role.of(Cells.text(row, "role")),
                    row.get("user_name", String.class),
                    Cells.time(row, "created")))
        .all();
  }

  /** Whether there was such a token. */
  Mono<Boolean> revoke(String id) {
    return database
        .sql("delete from token where id::text = :id")
        .bind("id", id)
        .fetch()
        .rowsUpdated()
        .map(rows -> rows > 0);
  }

  /**
   * Empty for a wrong token. A right one is never throttled: all behind a proxy share an address.
   */
  Mono<Caller> authenticate(String token, String address) {
    String hash = Secrets.sha256(token);
    if (hash.equals(configured)) {
      return Mono.just(
          new Caller(Role.ADMIN, "JOBVERDICT_ADMIN_TOKEN", null, Caller.Proof.CONFIGURED, hash));
    }
    return find(hash).switchIfEmpty(Mono.fromRunnable(() -> throttle.wrong(address, token)));
  }

  /** Whether the text has the form of a token, or is the configured one. */
  boolean mayBe(String text) {
    return Secrets.isToken(text) || Secrets.sha256(text).equals(configured);
  }

  Mono<Caller> find(String hash) {
    return lookups.find(hash);
  }

  private Mono<Map<String, Caller>> findAll(Set<String> hashes) {
    return database
        .sql("select name, role, user_name, sha256 as hash from token where sha256 = any(:hashes)")
        .bind("hashes", hashes.toArray(String[]::new))
        .map(row -> Caller.of(row, Caller.Proof.TOKEN))
        .all()
        .collectMap(Caller::hash);
  }
}
