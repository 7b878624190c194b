package org.jobverdict.service.jobs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jobverdict.facts.job.ArrayRange;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.queue.QueueJob;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.database.CopyRow;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads and writes rows of the table of jobs in batches. The caller holds the cluster's lock. */
@Component
class JobRows {
  private record Column(String name, Function<JudgedRun, @Nullable Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("id", row -> row.job().id()),
          new Column("run", JudgedRun::run),
          new Column("listed_at", JudgedRun::listedAt),
          new Column("month", JudgedRun::month),
          new Column("submit", row -> row.job().submit()),
          new Column("started_at", row -> row.job().startedAt()),
          new Column("ended_at", row -> row.job().endedAt()),
          new Column("left_at", row -> Objects.toString(QueueJob.leftOf(row.job()), "infinity")),
          new Column("user_name", row -> row.job().user()),
          new Column("account", row -> row.job().account()),
          new Column("partition", row -> row.job().partition()),
          new Column("state", row -> row.job().state()),
          new Column("running", row -> row.verdict().facts().job().running()),
          new Column(
              "waiting_array",
              row -> ArrayRange.of(row.job()) == null ? null : ArrayRange.arrayOf(row.job().id())),
          new Column("elapsed_seconds", row -> row.job().elapsedSeconds()),
          new Column("cores", row -> row.job().cores()),
          new Column("gpus", row -> row.job().gpus()),
          new Column("outcome", row -> row.verdict().outcome().word()),
          new Column("conclusion", row -> ofConclusion(row, Conclusion::id)),
          new Column("category", row -> ofConclusion(row, Conclusion::category)),
          new Column(
              "excuse", row -> row.verdict().excuse() == null ? null : row.verdict().excuse().id()),
          new Column("waste_core_hours", row -> row.verdict().waste().coreHours()),
          new Column("waste_gpu_hours", row -> row.verdict().waste().gpuHours()),
          new Column("application", JudgedRun::application),
          new Column("rule_set", row -> row.verdict().ruleSet()),
          new Column(
              "conclusions",
              row -> array(row.verdict().conclusions().stream().map(Conclusion::id).toList())),
          new Column("words", row -> array(Words.of(row.verdict()))),
          new Column("tags", row -> array(row.verdict().tags())),
          new Column("nodes", row -> array(row.job().nodes())),
          new Column(
              "indicators",
              row -> figures(row.verdict().indicators(), Indicator::id, Indicator::level)),
          new Column(
              "metrics",
              row -> figures(row.verdict().facts().metrics(), Metric::name, Metric::avg)),
          new Column("attributes", row -> StoredJson.write(row.job().attributes())),
          new Column("records", JudgedRun::recordsJson),
          new Column("verdict", JudgedRun::verdictJson));

  private static final String COPY =
      "copy job (verdict_number, written, cluster, %s) from stdin"
          .formatted(COLUMNS.stream().map(Column::name).collect(joining(", ")));

  /**
   * A run's row, but for the numbers that it gets when it is written.
   *
   * @param keptNumber the number of its stored verdict, if that is unchanged
   * @param replaces whether the run has a row already
   */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  record Row(String id, int run, @Nullable Long keptNumber, boolean replaces, byte[] line) {
    static Row of(String cluster, JudgedRun run, @Nullable Long keptNumber, boolean replaces) {
      CopyRow line =
          new CopyRow(2 * (run.recordsJson().length() + run.verdictJson().length())).add(cluster);
      COLUMNS.forEach(column -> line.add(column.value().apply(run)));
      return new Row(run.job().id(), run.run(), keptNumber, replaces, line.end());
    }
  }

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

  /** The bytes that are stored for each of these ids that has a row. */
  Mono<Map<String, Long>> sizes(String cluster, Collection<String> ids) {
    return database
        .sql(
            "select id, sum(%s) from job where cluster = :cluster and id = any(:ids) group by id"
                .formatted(PageBytes.OF_ROW))
        .bind("cluster", cluster)
        .bind("ids", ids.toArray(String[]::new))
        .map(row -> Map.entry(Cells.of(row, 0, String.class), Cells.of(row, 1, Long.class)))
        .all()
        .collectMap(Map.Entry::getKey, Map.Entry::getValue);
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

  /** Each new verdict takes the cluster's next number. */
  Mono<Void> write(String cluster, List<Row> rows) {
    if (rows.isEmpty()) {
      return Mono.empty();
    }
    return delete(cluster, rows.stream().filter(Row::replaces).toList(), Row::id, Row::run)
        .then(
            database
                .sql(
                    "update cluster set last_verdict = last_verdict + :count where name = :cluster returning last_verdict - :count")
                .bind("cluster", cluster)
                .bind("count", rows.size())
                .mapValue(Long.class)
                .one())
        .flatMap(last -> CopyRow.copy(database, COPY, numbered(rows, last)));
  }

  Mono<Void> delete(String cluster, List<StoredRun> rows) {
    return delete(cluster, rows, StoredRun::id, StoredRun::run);
  }

  private <T> Mono<Void> delete(
      String cluster, List<T> rows, Function<T, String> id, Function<T, Integer> run) {
    if (rows.isEmpty()) {
      return Mono.empty();
    }
    return database
        .sql(
            "delete from job where cluster = :cluster and (id, run) in (select * from unnest(cast(:ids as text[]), cast(:runs as integer[])))")
        .bind("cluster", cluster)
        .bind("ids", rows.stream().map(id).toArray(String[]::new))
        .bind("runs", rows.stream().map(run).toArray(Integer[]::new))
        .then();
  }

  private static List<byte[]> numbered(List<Row> rows, long last) {
    List<byte[]> parts = new ArrayList<>();
    long written = last;
    for (Row row : rows) {
      written++;
      long number = Objects.requireNonNullElse(row.keptNumber(), written);
      parts.add((number + "\t" + written + "\t").getBytes(US_ASCII));
      parts.add(row.line());
    }
    return parts;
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
}
