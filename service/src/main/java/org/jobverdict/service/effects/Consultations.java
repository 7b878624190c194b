package org.jobverdict.service.effects;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import io.r2dbc.spi.Readable;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Clock;
import java.time.Instant;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.r2dbc.core.DatabaseClient.GenericExecuteSpec;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of consultations. */
@Component
class Consultations {
  private final DatabaseClient database;
  private final Clock clock;

  /** A talk of the staff with a user, which {@code author} recorded at the time {@code created}. */
  record Consultation(
      String id,
      String cluster,
      String user,
      Instant time,
      @Nullable String note,
      String author,
      Instant created) {}

  /** What the staff say of one. */
  @Schema(name = "ConsultationBody")
  record Said(
      @Schema(requiredMode = REQUIRED) String user,
      @Schema(requiredMode = REQUIRED) Instant time,
      @Nullable String note) {}

  Consultations(DatabaseClient database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The latest recorded first. An empty user means any. */
  Flux<Consultation> below(String cluster, String user, Period period, long id, int limit) {
    return database
        .sql(
            """
            select * from consultation where cluster = :cluster and id < :id and :user in ('', user_name)
              and happened >= :start and happened < :end
            order by id desc limit :limit
            """)
        .bind("cluster", cluster)
        .bind("id", id)
        .bind("user", user)
        .bind("start", period.start())
        .bind("end", period.end())
        .bind("limit", limit)
        .map(Consultations::consultation)
        .all();
  }

  Mono<Consultation> add(String cluster, Said said, String author) {
    return saying(
            """
            insert into consultation (cluster, user_name, happened, note, author, created)
            values (:cluster, :user, :time, :note, :author, :now) returning *
            """,
            said)
        .bind("cluster", cluster)
        .bind("author", author)
        .bind("now", clock.instant())
        .map(Consultations::consultation)
        .one();
  }

  Mono<Consultation> require(String cluster, String id) {
    return one(
        database.sql("select * from consultation where cluster = :cluster and id = :id"),
        cluster,
        id);
  }

  Mono<Consultation> replace(String cluster, String id, Said said) {
    return one(
        saying(
            "update consultation set (user_name, happened, note) = (:user, :time, :note) where cluster = :cluster and id = :id returning *",
            said),
        cluster,
        id);
  }

  Mono<Consultation> delete(String cluster, String id) {
    return one(
        database.sql("delete from consultation where cluster = :cluster and id = :id returning *"),
        cluster,
        id);
  }

  private GenericExecuteSpec saying(String sql, Said said) {
    return database
        .sql(sql)
        .bind("user", said.user())
        .bind("time", said.time())
        .bind("note", Parameters.in(R2dbcType.VARCHAR, said.note()));
  }

  private static Mono<Consultation> one(GenericExecuteSpec statement, String cluster, String id) {
    return statement
        .bind("cluster", cluster)
        .bind("id", NewestFirst.parse(id))
        .map(Consultations::consultation)
        .one()
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There is no consultation " + BadRecordException.quote(id) + ".")));
  }

  private static Consultation consultation(Readable row) {
    return new Consultation(
        Cells.text(row, "id"),
        Cells.text(row, "cluster"),
        Cells.text(row, "user_name"),
        Cells.time(row, "happened"),
        row.get("note", String.class),
        Cells.text(row, "author"),
        Cells.time(row, "created"));
  }
}
