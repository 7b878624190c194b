package org.jobverdict.service.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.security.crypto.bcrypt.BCrypt;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Local logins with their passwords, of which only bcrypt hashes are kept. */
@Component
public final class Logins implements AutoCloseable {
  private static final int MIN_CHARACTERS = 12;
  private static final int MAX_BYTES = 72; // bcrypt reads no further

  /** A login as it is listed. */
  record Login(String name, Role role, @Nullable String user, Instant created) {}

  private final DatabaseClient database;
  private final DatabaseWatch watch;
  private final Clock clock;
  private final Throttle throttle;

  /** One thread, so that guesses sent at once are counted in turn and take one core at most. */
  private final Scheduler hashing = Schedulers.newBoundedElastic(1, 100, "passwords", 60, true);

  Logins(DatabaseClient database, DatabaseWatch watch, Clock clock) {
    this.database = database;
    this.watch = watch;
    this.clock = clock;
    throttle = new Throttle(5, clock, "Too many wrong passwords came for this login; wait.");
  }

  /** Empty if the name is taken. */
  Mono<Login> create(Grant grant, @Nullable String password) {
    if (grant.name().contains(":")) {
      throw Refusal.badRequest("\"name\" cannot have a colon, which HTTP Basic has no room for.");
    }
    return hash(password)
        .flatMap(
            hash ->
                grant
                    .bind(
                        database.sql(
                            "insert into login (name, role, user_name, bcrypt, created) values"
                                + " (:name, :role, :user, :hash, :now) on conflict do nothing"
                                + " returning name, role, user_name, created"))
                    .bind("hash", hash)
                    .bind("now", clock.instant())
                    .map(Logins::login)
                    .one());
  }

  Flux<Login> all() {
    return database
        .sql("select name, role, user_name, created from login order by name")
        .map(Logins::login)
        .all();
  }

  /** Whether there is such a login. */
  Mono<Boolean> setPassword(String name, @Nullable String password) {
    return hash(password)
        .flatMap(
            hash ->
                database
                    .sql("update login set bcrypt = :hash where name = :name")
                    .bind("hash", hash)
                    .bind("name", name)
                    .fetch()
                    .rowsUpdated())
        .map(rows -> rows > 0);
  }

  /** Whether there was such a login. */
  Mono<Boolean> delete(String name) {
    return database
        .sql("delete from login where name = :name")
        .bind("name", name)
        .fetch()
        .rowsUpdated()
        .map(rows -> rows > 0);
  }

  /** Empty for a wrong name or password; the two look the same and take as long. */
  public Mono<Caller> authenticate(String name, String password, String address) {
    String key = address + " " + Secrets.sha256(name);
    return Mono.fromRunnable(() -> throttle.check(key))
        .then(name.contains("\0") ? Mono.empty() : watch.guard(find(name)))
        .singleOptional()
        .flatMap(login -> offLoop(() -> verify(login, password, key)))
        .flatMap(Mono::justOrEmpty);
  }

  public Mono<Boolean> exists(String name) {
    return name.contains("\0") ? Mono.just(false) : watch.guard(find(name)).hasElement();
  }

  private Optional<Caller> verify(Optional<Caller> login, String password, String key) {
    throttle.check(key);
    String hash = login.map(Caller::hash).orElseGet(BCrypt::gensalt);
    if (password.getBytes(UTF_8).length <= MAX_BYTES && BCrypt.checkpw(password, hash)) {
      return login;
    }
    throttle.wrong(key);
    return Optional.empty();
  }

  Mono<Caller> find(String name) {
    return database
        .sql("select name, role, user_name, bcrypt as hash from login where name = :name")
        .bind("name", name)
        .map(row -> Caller.of(row, Caller.Proof.PASSWORD))
        .one();
  }

  private Mono<String> hash(@Nullable String password) {
    if (password == null
        || password.length() < MIN_CHARACTERS
        || password.getBytes(UTF_8).length > MAX_BYTES) {
      throw Refusal.badRequest(
          "\"password\" must have at least %d characters and at most %d bytes."
              .formatted(MIN_CHARACTERS, MAX_BYTES));
    }
    return offLoop(() -> BCrypt.hashpw(password, BCrypt.gensalt()));
  }

  /**
   * Hands the result on to another thread, so that the rest of the request leaves this one free.
   */
  private <T> Mono<T> offLoop(Callable<T> work) {
    return Mono.fromCallable(work)
        .subscribeOn(hashing)
        .onErrorMap(
            RejectedExecutionException.class,
            e -> Refusal.busy("Too many passwords are waiting to be checked; use a token."))
        .publishOn(Schedulers.parallel());
  }

  private static Login login(io.r2dbc.spi.Readable row) {
    return new Login(
        Cells.text(row, "name"),
        Role.of(Cells.text(row, "role")),
        row.get("user_name", String.class),
        Cells.time(row, "created"));
  }

  @Override
  public void close() {
    hashing.dispose();
  }
}
