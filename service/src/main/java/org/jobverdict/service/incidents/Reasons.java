package org.jobverdict.service.incidents;

import static org.jobverdict.facts.job.Incident.GROUPS;

import io.r2dbc.spi.Readable;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Fields;
import org.jobverdict.service.web.Refusal;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The list of reasons, which all clusters share. Changes need a transaction. */
@Component
class Reasons {
  private static final int MAX_REASONS = 1000;

  private final DatabaseClient database;

  @Schema(name = "IncidentReason")
  record Reason(String id, String group, String title, boolean builtIn) {}

  Reasons(DatabaseClient database) {
    this.database = database;
  }

  /** By group, and then in the order of their making. */
  Mono<List<Reason>> all() {
    return database
        .sql(
            "select * from incident_reason order by array_position(cast(:groups as text[]), reason_group), position")
        .bind("groups", GROUPS.toArray(String[]::new))
        .map(Reasons::reason)
        .all()
        .collectList();
  }

  /** Fails with 422 if there is none, and keeps it as it is until the transaction ends. */
  Mono<Reason> hold(String id) {
    return select(id, "for share")
        .switchIfEmpty(unknown(id).flatMap(why -> Mono.error(Fields.bad("reason", why))));
  }

  /** Says that there is no such reason, and which may be meant. */
  Mono<String> unknown(String id) {
    return all()
        .map(
            reasons ->
                BadRecordException.quote(id)
                    + " is not among those of /api/v1/incident-reasons."
                    + Spelling.suggestion(id, reasons.stream().map(Reason::id).toList()));
  }

  Mono<Reason> add(String id, String group, String title) {
    return all()
        .filter(reasons -> reasons.size() < MAX_REASONS)
        .switchIfEmpty(
            Mono.error(
                () -> Refusal.unprocessable("There are " + MAX_REASONS + " reasons already.")))
        .then(
            write(
                "insert into incident_reason (id, reason_group, title) values (:id, :group, :title) on conflict do nothing",
                id,
                group,
                title))
        .switchIfEmpty(Mono.error(() -> Refusal.conflict("The reason " + id + " exists already.")));
  }

  /** Fails with 404 if there is none; no incident can take it up until the transaction ends. */
  Mono<Reason> lock(String id) {
    return select(id, "for update")
        .switchIfEmpty(unknown(id).flatMap(why -> Mono.error(Refusal.notFound(why))));
  }

  /** Verdicts depend on the group, so it is fixed while incidents have the reason. */
  Mono<Reason> change(Reason reason, String group, String title) {
    return (group.equals(reason.group())
            ? Mono.<Void>empty()
            : checkFree(reason, "change its group"))
        .then(
            write(
                "update incident_reason set reason_group = :group, title = :title where id = :id",
                reason.id(),
                group,
                title));
  }

  Mono<Void> delete(Reason reason) {
    return checkFree(reason, "be deleted")
        .then(
            database
                .sql("delete from incident_reason where id = :id")
                .bind("id", reason.id())
                .then());
  }

  private Mono<Void> checkFree(Reason reason, String wish) {
    if (reason.builtIn()) {
      return Mono.error(Refusal.conflict("A built-in reason cannot " + wish + "."));
    }
    return database
        .sql("select cluster, id from incident where reason = :id and status = 'confirmed' limit 1")
        .bind("id", reason.id())
        .map(
            row ->
                "The reason cannot %s, as incident %s on %s has it."
                    .formatted(wish, Cells.text(row, "id"), Cells.text(row, "cluster")))
        .one()
        .flatMap(why -> Mono.error(Refusal.conflict(why)));
  }

  private Mono<Reason> write(String sql, String id, String group, String title) {
    return database
        .sql(sql + " returning *")
        .bind("id", id)
        .bind("group", group)
        .bind("title", title)
        .map(Reasons::reason)
        .one();
  }

  private Mono<Reason> select(String id, String locking) {
    return database
        .sql("select * from incident_reason where id = :id " + locking)
        .bind("id", id)
        .map(Reasons::reason)
        .one();
  }

  private static Reason reason(Readable row) {
    return new Reason(
        Cells.text(row, "id"),
        Cells.text(row, "reason_group"),
        Cells.text(row, "title"),
        Cells.flag(row, "built_in"));
  }
}
