package org.jobverdict.service.incidents;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.NewestFirst;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What happened to each incident. An event is committed with its change. */
@Component
public class History {
  private static final JsonMapper JSON = JsonMapper.shared();

  private final DatabaseClient database;
  private final Clock clock;

  /** {@code changes} has {@code old} and {@code new} for each field that changed. */
  @Schema(name = "IncidentEvent")
  record Event(String id, Instant time, String actor, String action, JsonNode changes) {}

  History(DatabaseClient database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The fields that differ, as an event holds them. Nothing comes before a new incident. */
  public static ObjectNode changes(@Nullable Particulars before, Particulars after) {
    JsonNode old = before == null ? JSON.createObjectNode() : JSON.valueToTree(before);
    ObjectNode changes = JSON.createObjectNode();
    JSON.<JsonNode>valueToTree(after)
        .forEachEntry(
            (field, value) -> {
              JsonNode was = old.has(field) ? old.get(field) : JSON.nullNode();
              if (!was.equals(value)) {
                changes.putObject(field).set("old", was).set("new", value);
              }
            });
    return changes;
  }

  public Mono<Void> record(long incident, String actor, String action, ObjectNode changes) {
    return database
        .sql(
            "insert into incident_event (incident, happened, actor, action, changes) values (:incident, :now, :actor, :action, :changes)")
        .bind("incident", incident)
        .bind("now", clock.instant())
        .bind("actor", actor)
        .bind("action", action)
        .bind("changes", changes.toString())
        .then();
  }

  NewestFirst<Event> of(long incident) {
    return new NewestFirst<>(
        Event::id,
        (below, limit) ->
            database
                .sql(
                    "select * from incident_event where incident = :incident and id < :id order by id desc limit :limit")
                .bind("incident", incident)
                .bind("id", below)
                .bind("limit", limit)
                .map(
                    row ->
                        new Event(
                            Cells.text(row, "id"),
                            Cells.time(row, "happened"),
                            Cells.text(row, "actor"),
                            Cells.text(row, "action"),
                            JSON.readTree(Cells.text(row, "changes"))))
                .all());
  }
}
