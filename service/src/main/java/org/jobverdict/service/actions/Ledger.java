package org.jobverdict.service.actions;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import java.time.Duration;
import java.time.Instant;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.ServedVerdicts;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Writes the table of actions, and sums up what a decision needs of it. */
@Component
class Ledger {
  static final String BY_OWNER = "owner";
  static final String BY_STAFF = "staff";

  private static final String PAST =
      """
      with run as (select * from action where cluster = :cluster and job_id = :job and start = :start and not rehearsal),
        open as (select * from episode where cluster = :cluster and cancelling)
      select exists (select from run where kind = 'cancellation')
          or exists (select from open where job_id = :job and start = :start) as cancelled,
        exists (select from run where kind = 'keep' and (reason = 'staff' or :mayKeep)) as kept,
        (select coalesce(max(cancel_after), 'epoch') from run where kind = 'warning') as promised,
        (select count(*) from action where cluster = :cluster and kind = 'cancellation' and happened > :hour and rehearsal = :rehearsal)
          + (select count(*) from open where not :rehearsal) as cancellations,
        (select count(*) from action
          where cluster = :cluster and user_name = :user and happened > :hour and kind = 'warning' and rehearsal = :rehearsal) as warnings
      """;

  private final DatabaseClient database;
  private final ServedVerdicts verdicts;
  private final JsonMapper json;

  /**
   * What any policy has done before. Rehearsals count against caps of their own.
   *
   * @param cancelled whether the run was cancelled, or is being
   * @param kept whether someone whose word counts under this policy asked to keep it
   * @param promised the latest time before which a warning said that it would run on
   * @param cancellations on its cluster in the last hour
   * @param warnings to its owner in the last hour
   */
  record Past(
      boolean cancelled, boolean kept, Instant promised, long cancellations, long warnings) {}

  Ledger(DatabaseClient database, ServedVerdicts verdicts, JsonMapper json) {
    this.verdicts = verdicts;
    this.database = database;
    this.json = json;
  }

  Mono<Past> past(Sighting sighting, Instant now) {
    return database
        .sql(PAST)
        .bind("cluster", sighting.key().cluster())
        .bind("job", sighting.key().job())
        .bind("start", sighting.key().start())
        .bind("user", sighting.user())
        .bind("hour", now.minus(Duration.ofHours(1)))
        .bind("rehearsal", !sighting.policy().armed())
        .bind("mayKeep", sighting.policy().ownerMayKeep())
        .map(
            row ->
                new Past(
                    Cells.flag(row, "cancelled"),
                    Cells.flag(row, "kept"),
                    Cells.time(row, "promised"),
                    Cells.whole(row, "cancellations"),
                    Cells.whole(row, "warnings")))
        .one();
  }

  Mono<Void> add(Action action) {
    return add(action, null, null, null);
  }

  /** The action's own id, mail and promise are not read. One with a mail shows in the verdict. */
  Mono<Void> add(
      Action action,
      @Nullable Long mail,
      @Nullable Instant cancelAfter,
      @Nullable String keepHash) {
    String evidence = action.evidence() == null ? null : json.writeValueAsString(action.evidence());
    return database
        .sql(
            """
            insert into action (cluster, job_id, submit, start, user_name, policy, policy_version, kind, rehearsal, happened,
              reason, detail, conclusion, evidence, mail, cancel_after, keep_hash, cores, gpus, seconds_left)
            values (:cluster, :job, :submit, :start, :user, :policy, :version, :kind, :rehearsal, :time,
              :reason, :detail, :conclusion, :evidence, :mail, :cancelAfter, :keepHash, :cores, :gpus, :left)
            """)
        .bind("cluster", action.cluster())
        .bind("job", action.job())
        .bind("submit", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, action.submit()))
        .bind("start", action.start())
        .bind("user", action.user())
        .bind("policy", action.policy())
        .bind("version", action.policyVersion())
        .bind("kind", action.kind().word())
        .bind("rehearsal", action.rehearsal())
        .bind("time", action.time())
        .bind("reason", Parameters.in(R2dbcType.VARCHAR, action.reason()))
        .bind("detail", action.detail())
        .bind("conclusion", Parameters.in(R2dbcType.VARCHAR, action.conclusion()))
        .bind("evidence", Parameters.in(R2dbcType.VARCHAR, evidence))
        .bind("mail", Parameters.in(R2dbcType.BIGINT, mail))
        .bind("cancelAfter", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, cancelAfter))
        .bind("keepHash", Parameters.in(R2dbcType.VARCHAR, keepHash))
        .bind("cores", Parameters.in(R2dbcType.INTEGER, action.cores()))
        .bind("gpus", Parameters.in(R2dbcType.INTEGER, action.gpus()))
        .bind("left", Parameters.in(R2dbcType.BIGINT, action.secondsLeft()))
        .then()
        .then(
            mail == null
                ? Mono.empty()
                : verdicts.announce(action.cluster(), action.job(), action.start()));
  }
}
