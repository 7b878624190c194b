package org.jobverdict.service.policies;

import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Refusal;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * The policies and all their versions. Nothing is cached, so every instance sees a change at once.
 */
@Component
public class Policies {
  /** An SQL condition, for those who must ask within a statement of their own. */
  public static final String ANY_ARMED =
      "exists (select from policy where policy ~ '\"armed\" *: *true')";

  private static final JsonMapper JSON = JsonMapper.shared();

  private final DatabaseClient database;
  private final Clock clock;

  /**
   * A change, and the policy after it.
   *
   * @param action create, edit, arm, disarm or delete
   */
  record Revision(int version, Instant time, String actor, String action, Policy policy) {}

  Policies(DatabaseClient database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** By id, with those that are not enabled. */
  public Flux<Policy> all() {
    return database.sql("select * from policy order by id").map(Policies::policy).all();
  }

  /** Empty if there is none, or it was deleted. */
  public Mono<Policy> find(String id) {
    return database
        .sql("select * from policy where id = :id")
        .bind("id", id)
        .map(Policies::policy)
        .one();
  }

  /** Fails with 404 if there is none. */
  Mono<Policy> require(String id) {
    return find(id).switchIfEmpty(notFound(id));
  }

  /** Newest first, also of a deleted policy. Fails with 404 if there never was one. */
  Mono<NewestFirst<Revision>> history(String id) {
    return lastVersion(id)
        .filter(version -> version > 0)
        .switchIfEmpty(notFound(id))
        .thenReturn(
            new NewestFirst<>(
                revision -> Integer.toString(revision.version()),
                (version, limit) -> below(id, version, limit)));
  }

  /** Keeps other writers out until the transaction ends. Readers go on. */
  Mono<Void> lock() {
    return database.sql("lock table policy_version in share row exclusive mode").then();
  }

  /** 0 for an id that was never used. */
  Mono<Integer> lastVersion(String id) {
    return below(id, Long.MAX_VALUE, 1).map(Revision::version).single(0);
  }

  Mono<Policy> add(Policy policy, String actor, String action) {
    return database
        .sql("insert into policy_version values (:id, :version, :now, :actor, :action, :policy)")
        .bind("id", policy.id())
        .bind("version", policy.version())
        .bind("now", clock.instant())
        .bind("actor", actor)
        .bind("action", action)
        .bind("policy", JSON.writeValueAsString(policy))
        .then()
        .thenReturn(policy);
  }

  private Flux<Revision> below(String id, long version, int limit) {
    return database
        .sql(
            "select * from policy_version where id = :id and version < :version order by version desc limit :limit")
        .bind("id", id)
        .bind("version", version)
        .bind("limit", limit)
        .map(
            row ->
                new Revision(
                    Cells.number(row, "version"),
                    Cells.time(row, "happened"),
                    Cells.text(row, "actor"),
                    Cells.text(row, "action"),
                    policy(row)))
        .all();
  }

  private static Policy policy(Readable row) {
    return JSON.readValue(Cells.text(row, "policy"), Policy.class);
  }

  private static <T> Mono<T> notFound(String id) {
    return Mono.error(
        () -> Refusal.notFound("There is no policy " + BadRecordException.quote(id) + "."));
  }
}
