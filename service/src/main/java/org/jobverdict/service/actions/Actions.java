package org.jobverdict.service.actions;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.Collection;
import java.util.Locale;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Reads the table of actions. */
@Component
class Actions {
  private final DatabaseClient database;
  private final JsonMapper json;

  /** An empty text means any. {@code rehearsal} is "true" or "false". */
  record Filter(String job, String user, String policy, String kind, String rehearsal) {}

  Actions(DatabaseClient database, JsonMapper json) {
    this.database = database;
    this.json = json;
  }

  /** Oldest first, about any run with one of these ids; {@link Action#concerns} tells which. */
  Flux<Action> ofJobs(String cluster, Collection<String> ids) {
    return ofJobs(cluster, ids, "");
  }

  private Flux<Action> ofJobs(String cluster, Collection<String> ids, String condition) {
    return database
        .sql(
            "select * from action where cluster = :cluster and job_id = any(:ids) %s order by id"
                .formatted(condition))
        .bind("cluster", cluster)
        .bind("ids", ids.toArray(String[]::new))
        .map(this::action)
        .all();
  }

  /** Like {@link #ofJobs}, but only warnings and cancellations, and none that was rehearsed. */
  Flux<Action> taken(String cluster, Collection<String> ids) {
    return ofJobs(cluster, ids, "and not rehearsal and kind in ('warning', 'cancellation')");
  }

  /** Newest first. A user sees what was really done about their own jobs, and no rehearsal. */
  Flux<Action> below(Caller caller, String cluster, Filter filter, long id, int limit) {
    return database
        .sql(
            """
            select * from action where cluster = :cluster and id < :id
              and (:job = '' or job_id = :job) and (:user = '' or user_name = :user) and :policy in ('', policy)
              and :kind in ('', kind) and :rehearsal in ('', cast(rehearsal as text))
              and (:caller = '' or user_name = :caller and not rehearsal)
            order by id desc limit :limit
            """)
        .bind("cluster", cluster)
        .bind("id", id)
        .bind("job", filter.job())
        .bind("user", filter.user())
        .bind("policy", filter.policy())
        .bind("kind", filter.kind())
        .bind("rehearsal", filter.rehearsal())
        .bind("caller", caller.sqlParameter())
        .bind("limit", limit)
        .map(this::action)
        .all();
  }

  Mono<Action> withMail(long mail) {
    return withUnique("mail", mail);
  }

  Mono<Action> withKeepHash(String hash) {
    return withUnique("keep_hash", hash);
  }

  private Mono<Action> withUnique(String column, Object value) {
    return database
        .sql("select * from action where " + column + " = :value")
        .bind("value", value)
        .map(this::action)
        .first();
  }

  private Action action(Readable row) {
    String evidence = row.get("evidence", String.class);
    return new Action(
        Cells.whole(row, "id"),
        Cells.text(row, "cluster"),
        Cells.text(row, "job_id"),
        row.get("submit", Instant.class),
        Cells.time(row, "start"),
        Cells.text(row, "user_name"),
        Cells.text(row, "policy"),
        Cells.number(row, "policy_version"),
        Action.Kind.valueOf(Cells.text(row, "kind").toUpperCase(Locale.ROOT)),
        Cells.flag(row, "rehearsal"),
        Cells.time(row, "happened"),
        row.get("reason", String.class),
        Cells.text(row, "detail"),
        row.get("conclusion", String.class),
        evidence == null ? null : json.readValue(evidence, Evidence.class),
        row.get("mail", Long.class),
        row.get("cancel_after", Instant.class),
        row.get("cores", Integer.class),
        row.get("gpus", Integer.class),
        row.get("seconds_left", Long.class));
  }
}
