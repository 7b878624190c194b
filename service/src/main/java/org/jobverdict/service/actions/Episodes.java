package org.jobverdict.service.actions;

import io.r2dbc.spi.Readable;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.mail.Outbox;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.r2dbc.core.DatabaseClient.GenericExecuteSpec;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * The table of episodes. Its writers hold the cluster's lock. A warning that ceases to count is
 * withdrawn from the outbox, if it is still there.
 */
@Component
class Episodes {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final String ONE =
      " from episode where cluster = :cluster and job_id = :job and start = :start and policy = :policy";

  private final DatabaseClient database;
  private final Outbox outbox;

  Episodes(DatabaseClient database, Outbox outbox) {
    this.database = database;
    this.outbox = outbox;
  }

  Flux<Episode> of(String cluster) {
    return database
        .sql("select state from episode where cluster = :cluster")
        .bind("cluster", cluster)
        .map(Episodes::episode)
        .all();
  }

  Mono<Episode> find(Episode.Key key) {
    return about(key, "select state" + ONE).map(Episodes::episode).one();
  }

  /** The open attempt of any policy on the run of that action. */
  Mono<Episode.Attempt> attempt(Action about) {
    return database
        .sql(
            "select state from episode where cluster = :cluster and job_id = :job and start = :start and cancelling")
        .bind("cluster", about.cluster())
        .bind("job", about.job())
        .bind("start", about.start())
        .map(Episodes::episode)
        .one()
        .mapNotNull(Episode::attempt);
  }

  Mono<Void> replace(@Nullable Episode stored, Episode next) {
    if (next.equals(stored)) {
      return Mono.empty();
    }
    return about(
            next.key(),
            """
            insert into episode values (:cluster, :job, :start, :policy, :state, :cancelling)
            on conflict (cluster, job_id, start, policy) do update set state = :state, cancelling = :cancelling
            """)
        .bind("state", JSON.writeValueAsString(next))
        .bind("cancelling", next.attempt() != null)
        .then()
        .then(withdraw(stored, next.mail()));
  }

  /** One whose cancellation is open stays. */
  Mono<Void> drop(Episode.Key key) {
    return about(key, "delete" + ONE + " and not cancelling returning state")
        .map(Episodes::episode)
        .one()
        .flatMap(dropped -> withdraw(dropped, null));
  }

  private Mono<Void> withdraw(@Nullable Episode stored, @Nullable Long counting) {
    return Mono.justOrEmpty(stored == null ? null : stored.mail())
        .filter(mail -> !mail.equals(counting))
        .flatMap(outbox::withdraw)
        .then();
  }

  private GenericExecuteSpec about(Episode.Key key, String sql) {
    return database
        .sql(sql)
        .bind("cluster", key.cluster())
        .bind("job", key.job())
        .bind("start", key.start())
        .bind("policy", key.policy());
  }

  private static Episode episode(Readable row) {
    return JSON.readValue(Cells.text(row, "state"), Episode.class);
  }
}
