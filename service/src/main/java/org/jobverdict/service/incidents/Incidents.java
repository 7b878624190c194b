package org.jobverdict.service.incidents;

import static org.jobverdict.service.database.Cells.text;
import static org.jobverdict.service.database.Cells.time;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Refusal;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.r2dbc.core.DatabaseClient.GenericExecuteSpec;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** The table of incidents. Whoever writes it holds the cluster's lock. */
@Component
public class Incidents {
  private static final String GROUP =
      "(select reason_group from incident_reason where incident_reason.id = reason) as reason_group";
  private static final String RETURNING = " returning *, " + GROUP;

  static final String SELECT = "select *, " + GROUP + " from incident where cluster = :cluster";

  private final DatabaseClient database;
  private final Clock clock;

  Incidents(DatabaseClient database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The confirmed incidents that touch a period, both of whose ends count, oldest first. */
  public Flux<IncidentNote> confirmed(String cluster, Instant from, Instant to) {
    return database
        .sql(
            """
            select incident.id, reason, reason_group, severity, incident.title, began, ended, nodes, rule
            from incident join incident_reason on incident_reason.id = reason
            where cluster = :cluster and status = 'confirmed' and began <= :to and (ended is null or ended >= :from)
            order by began, incident.id
            """)
        .bind("cluster", cluster)
        .bind("from", from)
        .bind("to", to)
        .map(
            row ->
                new IncidentNote(
                    Cells.whole(row, "id"),
                    text(row, "reason"),
                    text(row, "reason_group"),
                    text(row, "severity"),
                    text(row, "title"),
                    time(row, "began"),
                    row.get("ended", Instant.class),
                    nodes(row),
                    row.get("rule", String.class)))
        .all();
  }

  /** The confirmed ones, oldest first. */
  Flux<Incident> begunIn(String cluster, Period period) {
    return database
        .sql(
            SELECT
                + " and status = 'confirmed' and began >= :start and began < :end order by began, id")
        .bind("cluster", cluster)
        .bind("start", period.start())
        .bind("end", period.end())
        .map(Incidents::incident)
        .all();
  }

  /** Fails with 404 if there is none, or it was deleted. */
  Mono<Incident> require(String cluster, String id) {
    return requireEver(cluster, id)
        .filter(incident -> !incident.status().equals(Incident.DELETED))
        .switchIfEmpty(Mono.error(() -> Refusal.notFound("Incident " + id + " was deleted.")));
  }

  Mono<Incident> requireEver(String cluster, String id) {
    return database
        .sql(SELECT + " and id = :id")
        .bind("cluster", cluster)
        .bind("id", NewestFirst.parse(id))
        .map(Incidents::incident)
        .one()
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There is no incident %s on cluster %s."
                            .formatted(
                                BadRecordException.quote(id), BadRecordException.quote(cluster)))));
  }

  /** Whether a person has set that field of it. */
  Mono<Boolean> edited(String cluster, String id, String field) {
    return database
        .sql(
            "select id from incident where cluster = :cluster and id = :id and :field = any(edited)")
        .bind("cluster", cluster)
        .bind("id", NewestFirst.parse(id))
        .bind("field", field)
        .map(row -> true)
        .one()
        .defaultIfEmpty(false);
  }

  Mono<Incident> insert(String cluster, Particulars particulars, String author) {
    return bind(
            """
            insert into incident (cluster, status, reason, title, description, severity, began, ended, nodes, author, created, updated)
            values (:cluster, 'confirmed', :reason, :title, :description, :severity, :from, :to, :nodes, :author, :now, :now)
            """,
            particulars,
            author)
        .bind("cluster", cluster)
        .map(Incidents::incident)
        .one();
  }

  /** Rules leave the edited fields of a suggestion alone from then on. */
  Mono<Incident> update(
      Incident incident,
      String status,
      Particulars particulars,
      String author,
      Collection<String> edited) {
    return bind(
            """
            update incident set status = :status, reason = :reason, title = :title, description = :description,
              severity = :severity, began = :from, ended = :to, nodes = :nodes, author = :author, updated = :now,
              edited = array(select distinct unnest(edited || cast(:edited as text[])))
            where id = :id
            """,
            particulars,
            author)
        .bind("id", incident.id())
        .bind("status", status)
        .bind("edited", edited.toArray(String[]::new))
        .map(Incidents::incident)
        .one();
  }

  private GenericExecuteSpec bind(String sql, Particulars particulars, String author) {
    return bind(database.sql(sql + RETURNING), particulars)
        .bind("author", author)
        .bind("now", clock.instant());
  }

  /** Binds a parameter of each field's name. */
  public static GenericExecuteSpec bind(GenericExecuteSpec statement, Particulars particulars) {
    return statement
        .bind("reason", particulars.reason())
        .bind("title", particulars.title())
        .bind("description", Parameters.in(R2dbcType.VARCHAR, particulars.description()))
        .bind("severity", particulars.severity())
        .bind("from", particulars.from())
        .bind("to", Parameters.in(R2dbcType.TIMESTAMP_WITH_TIME_ZONE, particulars.to()))
        .bind("nodes", particulars.nodes().toArray(String[]::new));
  }

  /** From a row of this table. */
  public static Particulars particulars(Readable row) {
    return new Particulars(
        text(row, "reason"),
        text(row, "title"),
        row.get("description", String.class),
        text(row, "severity"),
        time(row, "began"),
        row.get("ended", Instant.class),
        nodes(row));
  }

  /** From a row of {@link #SELECT}. */
  static Incident incident(Readable row) {
    Particulars said = particulars(row);
    String evidence = row.get("evidence", String.class);
    return new Incident(
        Cells.whole(row, "id"),
        text(row, "cluster"),
        text(row, "status"),
        said.reason(),
        row.get("reason_group", String.class),
        said.title(),
        said.description(),
        said.severity(),
        said.from(),
        said.to(),
        said.nodes(),
        text(row, "author"),
        time(row, "created"),
        time(row, "updated"),
        row.get("rule", String.class),
        row.get("rule_set", String.class),
        evidence == null ? null : JsonMapper.shared().readTree(evidence));
  }

  private static List<String> nodes(Readable row) {
    return List.of(Cells.of(row, "nodes", String[].class));
  }
}
