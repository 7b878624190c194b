package org.jobverdict.service.actions;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.database.Cells;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The one switch that stops all actions, on every cluster and instance. */
@Component
class ActionSwitch {
  private final DatabaseClient database;
  private final AuditLog audit;
  private final Clock clock;

  @Schema(name = "ActionSwitch")
  record Position(boolean stopped, @Nullable Instant changed, @Nullable String changedBy) {}

  ActionSwitch(DatabaseClient database, AuditLog audit, Clock clock) {
    this.database = database;
    this.audit = audit;
    this.clock = clock;
  }

  Mono<Position> position() {
    return database
        .sql("select * from action_switch")
        .map(
            row ->
                new Position(
                    Cells.flag(row, "stopped"),
                    row.get("changed", Instant.class),
                    row.get("changed_by", String.class)))
        .one();
  }

  /** Setting it as it is changes nothing, and so restarts no grace period. */
  Mono<Position> set(boolean stopped, String actor) {
    Mono<Long> work =
        database
            .sql(
                "update action_switch set stopped = :stopped, changed = :now, changed_by = :actor where stopped <> :stopped")
            .bind("stopped", stopped)
            .bind("now", clock.instant())
            .bind("actor", actor)
            .fetch()
            .rowsUpdated()
            .filter(rows -> rows > 0);
    String action = stopped ? "actions.stop" : "actions.resume";
    return audit
        .recording(actor, work, rows -> new AuditLog.Change(action, "all clusters", ""))
        .then(position());
  }
}
