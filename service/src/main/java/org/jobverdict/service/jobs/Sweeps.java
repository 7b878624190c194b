package org.jobverdict.service.jobs;

import io.r2dbc.spi.Readable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.RecordMerge;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.Stretch.Position;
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

  /** Pages worth judging at once: one more than the cores, as each also waits for the database. */
  public static final int AT_ONCE = Math.min(4, Runtime.getRuntime().availableProcessors() + 1);

  private final DatabaseClient database;
  private final Cases cases;

  /** The records of some runs, and what the caller wanted of their rows. */
  public record Page<T>(Stretch stretch, List<String> records, List<T> stored) {
    public boolean isEmpty() {
      return records.isEmpty();
    }
  }

  private record Row<T>(Position position, String records, T stored) {}

  Sweeps(DatabaseClient database, Cases cases) {
    this.database = database;
    this.cases = cases;
  }

  /** The first runs of a stretch. Only an empty page shows its end. */
  public <T> Mono<Page<T>> first(
      Stretch stretch, int most, String columns, Function<Readable, T> reader) {
    String rest = ", id, run, records, " + columns;
    return database
        .sql(Stretch.page(Cells.micros("listed_at") + rest, "listed_at" + rest, most))
        .bindValues(stretch.values())
        .map(
            row ->
                new Row<>(
                    new Position(
                        Cells.ofMicros(Cells.of(row, 0, Long.class)),
                        Cells.of(row, 1, String.class),
                        Cells.of(row, 2, Integer.class)),
                    Cells.of(row, 3, String.class),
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
