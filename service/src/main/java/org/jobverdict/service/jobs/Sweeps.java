package org.jobverdict.service.jobs;

import static org.jobverdict.service.jobs.StoredRun.column;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.RecordMerge;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.jobs.StoredRuns.Position;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Judges stored runs a page at a time, with no lock, and writes nothing. */
@Component
public class Sweeps {
  /** The index of the first of a caller's columns. */
  public static final int FIRST_COLUMN = 4;

  /** Enough runs that a query costs little beside them. */
  public static final int PAGE = 2000;

  private final DatabaseClient database;
  private final Cases cases;

  /** The records of some runs, and what the caller wanted of their rows. */
  public record Page<T>(Stretch stretch, List<String> records, List<T> stored) {
    public boolean isEmpty() {
      return records.isEmpty();
    }
  }

  /** Its time is a number, since the driver parses times slowly. */
  private record Row<T>(long micros, String id, int run, String records, T stored) {
    Position position() {
      return new Position(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), id, run);
    }
  }

  Sweeps(DatabaseClient database, Cases cases) {
    this.database = database;
    this.cases = cases;
  }

  /** The first runs of a stretch. Only an empty page shows its end. */
  public <T> Mono<Page<T>> first(
      Stretch stretch, int most, String columns, Function<Readable, T> reader) {
    String rows =
        "select listed_at, id, run, records, %s, %s from job where cluster = :cluster and %s order by %s limit %d"
            .formatted(columns, PageBytes.SIZE, Stretch.CONDITION, StoredRuns.ORDER, most);
    return database
        .sql(
            PageBytes.limit(
                "cast(extract(epoch from listed_at) * 1000000 as bigint), id, run, records, "
                    + columns,
                rows,
                StoredRuns.ORDER))
        .bindValues(stretch.values())
        .map(
            row ->
                new Row<>(
                    column(row, 0, Long.class),
                    column(row, 1, String.class),
                    column(row, 2, Integer.class),
                    column(row, 3, String.class),
                    reader.apply(row)))
        .all()
        .collectList()
        .map(all -> page(stretch, all));
  }

  /** What a function makes of each run's row and its verdict by these rules, in order. */
  public <T, R> Mono<List<R>> judge(Page<T> page, RuleSet rules, BiFunction<T, Verdict, R> result) {
    return Mono.fromSupplier(
            () -> page.records().stream().map(StoredJson::records).map(RecordMerge::merge).toList())
        .subscribeOn(Schedulers.boundedElastic())
        .zipWhen(jobs -> cases.maker(page.stretch().cluster(), jobs))
        .publishOn(Schedulers.boundedElastic())
        .map(
            both -> {
              List<JobRecord> jobs = both.getT1();
              List<R> results = new ArrayList<>(jobs.size());
              for (int i = 0; i < jobs.size(); i++) {
                Verdict verdict = both.getT2().apply(jobs.get(i)).judge(rules);
                results.add(result.apply(page.stored().get(i), verdict));
              }
              return results;
            });
  }

  private static <T> Page<T> page(Stretch stretch, List<Row<T>> rows) {
    return new Page<>(
        rows.isEmpty() ? stretch : stretch.upTo(rows.get(rows.size() - 1).position()),
        rows.stream().map(Row::records).toList(),
        rows.stream().map(Row::stored).toList());
  }
}
