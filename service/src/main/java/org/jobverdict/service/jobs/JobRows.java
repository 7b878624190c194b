package org.jobverdict.service.jobs;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jobverdict.facts.job.ArrayRange;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.queue.QueueJob;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Indicator;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads and writes rows of the table of jobs in batches. The caller holds the cluster's lock. */
@Component
class JobRows {
  private record Column(String name, String type, Function<JudgedRun, @Nullable Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("id", "text", row -> row.job().id()),
          new Column("run", "integer", JudgedRun::run),
          new Column("listed_at", "timestamptz", JudgedRun::listedAt),
          new Column("month", "date", JudgedRun::month),
          new Column("submit", "timestamptz", row -> row.job().submit()),
          new Column("started_at", "timestamptz", row -> row.job().startedAt()),
          new Column("ended_at", "timestamptz", row -> row.job().endedAt()),
          new Column(
              "left_at",
              "timestamptz",
              row -> Objects.toString(QueueJob.leftOf(row.job()), "infinity")),
          new Column("user_name", "text", row -> row.job().user()),
          new Column("account", "text", row -> row.job().account()),
          new Column("partition", "text", row -> row.job().partition()),
          new Column("state", "text", row -> row.job().state()),
          new Column("running", "boolean", row -> row.verdict().facts().job().running()),
          new Column(
              "waiting_array",
              "text",
              row -> ArrayRange.of(row.job()) == null ? null : ArrayRange.arrayOf(row.job().id())),
          new Column("elapsed_seconds", "bigint", row -> row.job().elapsedSeconds()),
          new Column("cores", "integer", row -> row.job().cores()),
          new Column("gpus", "integer", row -> row.job().gpus()),
          new Column("outcome", "text", row -> row.verdict().outcome().word()),
          new Column("conclusion", "text", row -> ofConclusion(row, Conclusion::id)),
          new Column("category", "text", row -> ofConclusion(row, Conclusion::category)),
          new Column(
              "excuse",
              "text",
              row -> row.verdict().excuse() == null ? null : row.verdict().excuse().id()),
          new Column("waste_core_hours", "float8", row -> row.verdict().waste().coreHours()),
          new Column("waste_gpu_hours", "float8", row -> row.verdict().waste().gpuHours()),
          new Column("application", "text", JudgedRun::application),
          new Column("rule_set", "text", row -> row.verdict().ruleSet()),
          new Column(
              "conclusions",
              "text[]",
              row -> array(row.verdict().conclusions().stream().map(Conclusion::id).toList())),
          new Column("words", "text[]", row -> array(Words.of(row.verdict()))),
          new Column("tags", "text[]", row -> array(row.verdict().tags())),
          new Column("nodes", "text[]", row -> array(row.job().nodes())),
          new Column(
              "indicators",
              "jsonb",
              row -> figures(row.verdict().indicators(), Indicator::id, Indicator::level)),
          new Column(
              "metrics",
              "jsonb",
              row -> figures(row.verdict().facts().metrics(), Metric::name, Metric::avg)),
          new Column("attributes", "jsonb", row -> StoredJson.write(row.job().attributes())),
          new Column("records", "text", JudgedRun::recordsJson),
          new Column("verdict", "text", JudgedRun::verdictJson));

  /** No line of JSON holds a line feed, and splitting at those is far cheaper than an array. */
  private static final Set<String> JSON_LINES =
      Set.of("indicators", "metrics", "attributes", "records", "verdict");

  /** One parameter for each column; each new verdict takes the cluster's next number. */
  private static final String INSERT =
      """
      with counter as (
        update cluster set last_verdict = last_verdict + :count where name = :cluster
        returning last_verdict - :count as base)
      insert into job (cluster, verdict_number, written, %s)
      select :cluster, coalesce(kept::bigint, base + position), base + position, %s
      from counter, (select generate_series(1, :count) as position, unnest(cast(:kept as text[])) as kept, %s) given
      """
          .formatted(
              each(Column::name),
              each(column -> "cast(given." + column.name() + " as " + column.type() + ")"),
              each(
                  column ->
                      (JSON_LINES.contains(column.name())
                              ? "unnest(string_to_array(:%1$s, chr(10))) as %1$s"
                              : "unnest(cast(:%1$s as text[])) as %1$s")
                          .formatted(column.name())));

  private static final String UPSERT =
      INSERT
          + "on conflict (cluster, id, run) do update set verdict_number = excluded.verdict_number, written = excluded.written, "
          + each(column -> column.name() + " = excluded." + column.name());

  /** A row that was written; {@code differs} if its verdict is not the one that it had. */
  record Saved(String id, boolean differs) {}

  private final DatabaseClient database;

  JobRows(DatabaseClient database) {
    this.database = database;
  }

  Flux<StoredRun> withIds(String cluster, Collection<String> ids) {
    return database
        .sql(
            "select "
                + StoredRun.COLUMNS
                + " from job where cluster = :cluster and id = any(:ids) order by id, run")
        .bind("cluster", cluster)
        .bind("ids", ids.toArray(String[]::new))
        .map(StoredRun::of)
        .all();
  }

  Flux<StoredRun> withIds(Stretch stretch, Collection<String> ids) {
    return database
        .sql(
            "select %s from (select * from job where cluster = :cluster and id = any(:ids) offset 0) job where %s"
                .formatted(StoredRun.COLUMNS, Stretch.CONDITION))
        .bindValues(stretch.values())
        .bind("ids", ids.toArray(String[]::new))
        .map(StoredRun::of)
        .all();
  }

  /** Spells the rows out at once, and gives what writes them. */
  Mono<List<Saved>> prepare(String cluster, List<JudgedRun> rows) {
    if (rows.isEmpty()) {
      return Mono.empty();
    }
    DatabaseClient.GenericExecuteSpec write =
        database
            .sql(rows.stream().allMatch(JudgedRun::first) ? INSERT : UPSERT)
            .bind("cluster", cluster)
            .bind("count", rows.size())
            .bind("kept", texts(rows, JudgedRun::keptNumber));
    for (Column column : COLUMNS) {
      @Nullable String[] texts = texts(rows, column.value());
      write =
          write.bind(
              column.name(), JSON_LINES.contains(column.name()) ? String.join("\n", texts) : texts);
    }
    return write
        .then()
        .thenReturn(
            rows.stream().map(row -> new Saved(row.job().id(), row.keptNumber() == null)).toList());
  }

  Mono<Void> delete(String cluster, List<StoredRun> rows) {
    if (rows.isEmpty()) {
      return Mono.empty();
    }
    return database
        .sql(
            "delete from job where cluster = :cluster and (id, run) in (select * from unnest(cast(:ids as text[]), cast(:runs as integer[])))")
        .bind("cluster", cluster)
        .bind("ids", rows.stream().map(StoredRun::id).toArray(String[]::new))
        .bind("runs", rows.stream().map(StoredRun::run).toArray(Integer[]::new))
        .then();
  }

  private static @Nullable String[] texts(
      List<JudgedRun> rows, Function<JudgedRun, @Nullable Object> column) {
    @Nullable String[] texts = new String[rows.size()];
    for (int i = 0; i < texts.length; i++) {
      Object value = column.apply(rows.get(i));
      texts[i] = value == null ? null : value.toString();
    }
    return texts;
  }

  private static @Nullable String ofConclusion(
      JudgedRun row, Function<Conclusion, @Nullable String> part) {
    Conclusion conclusion = row.verdict().conclusion();
    return conclusion == null ? null : part.apply(conclusion);
  }

  /** PostgreSQL's spelling of an array, since arrays of arrays must be rectangular. */
  private static String array(List<String> items) {
    StringJoiner literal = new StringJoiner(",", "{", "}");
    items.forEach(
        item -> literal.add('"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"'));
    return literal.toString();
  }

  private static <T> String figures(
      List<T> items, Function<T, String> name, ToDoubleFunction<T> figure) {
    Map<String, Double> figures = new TreeMap<>();
    items.forEach(item -> figures.put(name.apply(item), figure.applyAsDouble(item)));
    return StoredJson.write(figures);
  }

  private static String each(Function<Column, String> part) {
    return COLUMNS.stream().map(part).collect(joining(", "));
  }
}
