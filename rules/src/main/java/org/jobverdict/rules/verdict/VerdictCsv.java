package org.jobverdict.rules.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes verdicts as CSV. What is not known is an empty cell, lists are separated by blanks, and
 * text that a spreadsheet would run as a formula gets an apostrophe in front. Thread-safe.
 */
public final class VerdictCsv {
  private record Column(String name, Function<Verdict, @Nullable Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("cluster", v -> v.job().cluster()),
          new Column("id", v -> v.job().id()),
          new Column("user", v -> v.job().user()),
          new Column("account", v -> v.job().account()),
          new Column("partition", v -> v.job().partition()),
          new Column("name", v -> v.job().name()),
          new Column("state", v -> v.job().state()),
          new Column("submit", v -> v.job().submit()),
          new Column("start", v -> v.job().start()),
          new Column("end", v -> v.job().end()),
          new Column("elapsedSeconds", v -> v.job().elapsedSeconds()),
          new Column("cores", v -> v.job().cores()),
          new Column("gpus", v -> v.job().gpus()),
          new Column("nodes", v -> v.job().nodeList()),
          new Column("cpuPercent", v -> v.usage().cpuPercent()),
          new Column("memoryPercent", v -> v.usage().memoryPercent()),
          new Column("gpuPercent", v -> v.usage().gpuPercent()),
          new Column("gpuMemoryPercent", v -> v.usage().gpuMemoryPercent()),
          new Column("atMost", v -> list(v.atMost(), id -> id)),
          new Column("outcome", v -> v.outcome().word()),
          new Column("conclusion", v -> v.conclusion() == null ? null : v.conclusion().id()),
          new Column("category", v -> v.conclusion() == null ? null : v.conclusion().category()),
          new Column("conclusions", v -> list(v.conclusions(), Conclusion::id)),
          new Column("indicators", v -> list(v.indicators(), Indicator::id)),
          new Column("tags", v -> list(v.tags(), id -> id)),
          new Column("excuse", v -> v.excuse() == null ? null : v.excuse().id()),
          new Column("missing", v -> list(v.missing(), id -> id)),
          new Column("wasteCoreHours", v -> v.waste().coreHours()),
          new Column("wasteGpuHours", v -> v.waste().gpuHours()),
          new Column("advice", v -> list(v.conclusions(), c -> c.advice().replace('\n', ' '))),
          new Column("ruleSet", Verdict::ruleSet),
          new Column("incidents", v -> list(v.incidents(), each -> Long.toString(each.id()))),
          new Column(
              "excuseAdvice",
              v -> v.excuse() == null ? null : v.excuse().advice().replace('\n', ' ')),
          new Column("energyKwh", v -> v.energy() == null ? null : v.energy().kwh()),
          new Column("gpuEnergyKwh", v -> v.energy() == null ? null : v.energy().gpuKwh()));

  private VerdictCsv() {}

  /** The names of the columns, without a line break. */
  public static String header() {
    return String.join(",", COLUMNS.stream().map(Column::name).toList());
  }

  /** One record, without a line break at its end. */
  public static String line(Verdict verdict) {
    List<@Nullable Object> values = new ArrayList<>(COLUMNS.size());
    COLUMNS.forEach(column -> values.add(column.value().apply(verdict)));
    return Csv.line(values);
  }

  private static <T> String list(List<T> items, Function<T, String> text) {
    StringJoiner all = new StringJoiner(" ");
    for (T item : items) {
      all.add(text.apply(item));
    }
    return all.toString().strip();
  }
}
