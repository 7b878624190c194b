package org.jobverdict.service.rulesets;

import static org.jobverdict.service.database.Cells.text;

import io.r2dbc.spi.R2dbcType;
import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import java.util.function.Function;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.NewestFirst;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The tables of versions and of their publications. */
@Component
public class Versions {
  private static final String ACTIVE = "(select version from publication order by id desc limit 1)";
  private static final String SUMMARIES =
      """
      select rule_set.version, base, rule_set.author, created, message, latest.published, latest.author as publisher,
        case when rule_set.version = %s then 'active' when latest.id is null then 'draft' else 'retired' end as status
      from rule_set left join lateral (
        select * from publication where version = rule_set.version order by id desc limit 1) latest on true
      where rule_set.version < :below order by rule_set.version desc limit :limit
      """
          .formatted(ACTIVE);

  private final DatabaseClient database;
  private final StoredFiles files;
  private final Clock clock;

  Versions(DatabaseClient database, StoredFiles files, Clock clock) {
    this.database = database;
    this.files = files;
    this.clock = clock;
  }

  /** Empty only before the first start has finished. */
  public Mono<String> active() {
    return database
        .sql("select version from publication order by id desc limit 1")
        .map(row -> text(row, "version"))
        .one();
  }

  /** Newest first, from the one below that number. */
  public Flux<VersionSummary> below(long version, int limit) {
    return database
        .sql(SUMMARIES)
        .bind("below", version)
        .bind("limit", limit)
        .map(
            row ->
                new VersionSummary(
                    text(row, "version"),
                    base(row),
                    text(row, "status"),
                    text(row, "author"),
                    Cells.time(row, "created"),
                    text(row, "message"),
                    row.get("published", Instant.class),
                    row.get("publisher", String.class)))
        .all();
  }

  public Mono<VersionSummary> summary(Version version) {
    return below(Long.parseLong(version.version()) + 1, 1).single();
  }

  /**
   * The version itself if it was ever published, else the nearest such one that it descends from.
   */
  public Mono<String> publishedAncestor(Version version) {
    return database
        .sql(
            """
            with recursive line(version) as (
              select cast(:version as integer)
              union all
              select base from rule_set join line using (version)
              where not exists (select from publication where version = line.version))
            select min(version) as version from line
            """)
        .bind("version", Integer.parseInt(version.version()))
        .map(row -> text(row, "version"))
        .one();
  }

  /** Stores a draft, and gives its version. */
  public Mono<String> add(
      @Nullable String base, int builtIn, String author, String message, RuleFiles texts) {
    return files
        .save(texts)
        .flatMap(
            set ->
                database
                    .sql(
                        """
                        insert into rule_set (base, built_in, author, message, created, files)
                        values (:base, :builtIn, :author, :message, :now, cast(:set as jsonb)) returning version
                        """)
                    .bind(
                        "base",
                        io.r2dbc.spi.Parameters.in(
                            R2dbcType.INTEGER, base == null ? null : Integer.valueOf(base)))
                    .bind("builtIn", builtIn)
                    .bind("author", author)
                    .bind("message", message)
                    .bind("now", clock.instant())
                    .bind("set", set)
                    .map(row -> text(row, "version"))
                    .one());
  }

  /** Keeps other publishers out until the caller's transaction ends. Judging is not held up. */
  public Mono<Void> lock() {
    return database.sql("lock table publication in exclusive mode").then();
  }

  /** The caller holds the {@link #lock}. */
  public Mono<Void> publish(String version, String author) {
    return database
        .sql(
            "insert into publication (version, author, published) values (:version, :author, :now)")
        .bind("version", Integer.parseInt(version))
        .bind("author", author)
        .bind("now", clock.instant())
        .then();
  }

  Mono<Version> find(String version) {
    return database
        .sql(
            "select version, base, built_in, author, created, message, files::text from rule_set where version = :version")
        .bind("version", NewestFirst.parse(version))
        .map(this::version)
        .one()
        .flatMap(Function.identity());
  }

  private Mono<Version> version(Readable row) {
    String version = text(row, "version");
    String base = base(row);
    int builtIn = Cells.number(row, "built_in");
    String author = text(row, "author");
    Instant created = Cells.time(row, "created");
    String message = text(row, "message");
    return files
        .load(text(row, "files"))
        .map(texts -> new Version(version, base, builtIn, author, created, message, texts));
  }

  private static @Nullable String base(Readable row) {
    return row.get("base") == null ? null : text(row, "base");
  }
}
