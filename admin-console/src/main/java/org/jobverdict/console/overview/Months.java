package org.jobverdict.console.overview;

import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.console.frame.Chart;
import org.jobverdict.console.reports.Days;
import org.jspecify.annotations.Nullable;

/** The cluster's statistics: the months that have jobs, oldest first. */
public record Months(List<Month> all, Days recent) {
  private static final int CHARTED = 13;
  private static final DateTimeFormatter LABEL =
      DateTimeFormatter.ofPattern("MMM uu", Locale.ENGLISH);

  /** One row of the API. */
  public record Month(
      YearMonth month,
      long jobs,
      long judgedJobs,
      long inefficientJobs,
      double cpuSeconds,
      double gpuSeconds,
      @Nullable Double efficientJobsPercent,
      @Nullable Double efficientCpuTimePercent,
      @Nullable Double efficientGpuTimePercent,
      double wasteCoreHours,
      double wasteGpuHours) {}

  /** Over the recent days. */
  public double sum(ToDoubleFunction<Month> figure) {
    return all.stream()
        .filter(
            row ->
                !row.month().atDay(1).isBefore(recent.first())
                    && !row.month().atDay(1).isAfter(recent.last()))
        .mapToDouble(figure)
        .sum();
  }

  public @Nullable Double efficientPercent() {
    double judged = sum(Month::judgedJobs);
    return judged == 0 ? null : 100 * (1 - sum(Month::inefficientJobs) / judged);
  }

  /** Null where no job was judged, since nothing is then known of waste. */
  public @Nullable Double waste(ToDoubleFunction<Month> hours) {
    return sum(Month::judgedJobs) == 0 ? null : sum(hours);
  }

  public boolean hasGpus() {
    return all.stream().anyMatch(row -> row.gpuSeconds() > 0);
  }

  public Chart efficiency() {
    Chart chart =
        chart("Efficient share, by month", "%", Chart.Style.LINES)
            .line("Jobs", "good", values(Month::efficientJobsPercent))
            .line("Core-hours", "main", values(Month::efficientCpuTimePercent));
    return hasGpus()
        ? chart.line("GPU-hours", "warn", values(Month::efficientGpuTimePercent))
        : chart;
  }

  public Chart coreWaste() {
    return chart("Wasted core-hours", "", Chart.Style.BARS)
        .line(
            "Core-hours",
            "main",
            values(row -> row.judgedJobs() == 0 ? null : row.wasteCoreHours()));
  }

  public Chart gpuWaste() {
    return chart("Wasted GPU-hours", "", Chart.Style.BARS)
        .line(
            "GPU-hours", "warn", values(row -> row.judgedJobs() == 0 ? null : row.wasteGpuHours()));
  }

  private Chart chart(String title, String unit, Chart.Style style) {
    return Chart.labelled(
        title,
        unit,
        style,
        charted().stream().map(month -> LABEL.format(month).replace(" ", " ’")).toList());
  }

  /** Without gaps, so that a month without jobs shows as one. */
  private List<YearMonth> charted() {
    YearMonth last = YearMonth.from(recent.last());
    YearMonth first = ObjectUtils.max(all.get(0).month(), last.minusMonths(CHARTED - 1));
    return Stream.iterate(
            ObjectUtils.min(first, last),
            month -> !month.isAfter(last),
            month -> month.plusMonths(1))
        .toList();
  }

  private List<@Nullable Double> values(Function<Month, @Nullable Double> figure) {
    List<@Nullable Double> values = new ArrayList<>();
    for (YearMonth month : charted()) {
      Month row = all.stream().filter(each -> each.month().equals(month)).findFirst().orElse(null);
      values.add(row == null ? null : figure.apply(row));
    }
    return values;
  }
}
