package org.jobverdict.console.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.Chart;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Twelve months of a user's statistics.
 *
 * @param rows the API's row of every month that has jobs, also outside the year
 */
public record Year(YearMonth last, NavigableMap<YearMonth, JsonNode> rows) {
  private static final int MONTHS = 12;
  private static final int TREND_MONTHS = 3;

  /** A smaller change, in percentage points, is called steady. */
  private static final double NOTICEABLE = 3;

  private static final DateTimeFormatter SHORT =
      DateTimeFormatter.ofPattern("MMM ’uu", Locale.ENGLISH);
  private static final DateTimeFormatter LONG =
      DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);

  /** The efficient share of the last three months, and of the three before. */
  public record Trend(String what, double before, double now) {
    public String word() {
      return Math.abs(now - before) < NOTICEABLE
          ? "steady"
          : now > before ? "improving" : "declining";
    }
  }

  /** Up to the present month, unless that year has no jobs and an earlier one has. */
  static Year latest(YearMonth present, NavigableMap<YearMonth, JsonNode> rows) {
    Year year = new Year(present, rows);
    return year.isEmpty() && year.hasEarlier()
        ? new Year(requireNonNull(rows.floorKey(present)), rows)
        : year;
  }

  public YearMonth first() {
    return last.minusMonths(MONTHS - 1);
  }

  public String name() {
    return LONG.format(first()) + " to " + LONG.format(last);
  }

  public boolean isEmpty() {
    return rows.subMap(first(), true, last, true).isEmpty();
  }

  public boolean hasEarlier() {
    return rows.lowerKey(first()) != null;
  }

  public boolean hasLater() {
    return rows.higherKey(last) != null;
  }

  public boolean hasGpus() {
    return sum("gpus") > 0;
  }

  public double sum(String field) {
    return sum(field, first(), last);
  }

  /** Of a measure such as CpuSeconds. Null where none of it was judged. */
  public @Nullable Double efficientPercent(String measure) {
    return efficientPercent(measure, first(), last);
  }

  /** Of core time and of GPU time, where both stretches have any. */
  public List<Trend> trends() {
    return Stream.concat(trend("Core time", "CpuSeconds"), trend("GPU time", "GpuSeconds"))
        .toList();
  }

  /** It ends at the last month with jobs, so that a pause does not hide it. */
  private Stream<Trend> trend(String what, String measure) {
    YearMonth end = requireNonNullElse(rows.floorKey(last), last);
    YearMonth split = end.minusMonths(TREND_MONTHS);
    Double before = efficientPercent(measure, split.minusMonths(TREND_MONTHS - 1), split);
    Double now = efficientPercent(measure, split.plusMonths(1), end);
    return before == null || now == null ? Stream.of() : Stream.of(new Trend(what, before, now));
  }

  public String trendMonths() {
    return "the three months up to " + LONG.format(requireNonNullElse(rows.floorKey(last), last));
  }

  Chart efficiency() {
    Chart chart =
        chart("Efficiency", "%", Chart.Style.LINES)
            .line("Core time", "main", percents("CpuSeconds"));
    if (hasGpus()) {
      chart = chart.line("GPU time", "", percents("GpuSeconds"));
    }
    return chart.line("Jobs", "good", percents("Jobs"));
  }

  public Chart problems() {
    Chart chart = chart("Inefficient jobs by problem", "jobs", Chart.Style.BARS);
    for (Map.Entry<String, String> problem :
        List.of(
            Map.entry("lowCpuJobs", "Low CPU use"),
            Map.entry("lowGpuJobs", "Low GPU use"),
            Map.entry("nonParallelJobs", "Not parallel"),
            Map.entry("launchErrorJobs", "Launch error"),
            Map.entry("interactiveJobs", "Interactive"),
            Map.entry("jupyterJobs", "Jupyter"),
            Map.entry("otherProblemJobs", "Other"))) {
      chart = chart.line(problem.getValue(), "", each(month -> value(problem.getKey(), month)));
    }
    return chart;
  }

  /** What the jobs held, split by their verdicts. */
  public List<Chart> amounts() {
    List<Chart> charts = new ArrayList<>();
    charts.add(split("Core time", "core-hours", "CpuSeconds", 3600));
    charts.add(split("Cores of all jobs", "cores", "CpuCores", 1));
    if (hasGpus()) {
      charts.add(split("GPU time", "GPU-hours", "GpuSeconds", 3600));
      charts.add(split("GPUs of all jobs", "GPUs", "Gpus", 1));
    }
    return charts;
  }

  /** Where a time lies among the months of a chart, each of which is centred on its number. */
  double position(ZonedDateTime time) {
    YearMonth month = YearMonth.from(time);
    return first().until(month, ChronoUnit.MONTHS)
        + (time.getDayOfMonth() - 0.5) / month.lengthOfMonth()
        - 0.5;
  }

  private Chart split(String title, String unit, String measure, double divisor) {
    String all = StringUtils.uncapitalize(measure);
    String judged = "judged" + measure;
    String bad = "inefficient" + measure;
    return chart(title, unit, Chart.Style.BARS)
        .line(
            "Efficient or excused", "good", each(m -> (value(judged, m) - value(bad, m)) / divisor))
        .line("Inefficient", "bad", each(m -> value(bad, m) / divisor))
        .line("Not judged", "muted", each(m -> (value(all, m) - value(judged, m)) / divisor));
  }

  private Chart chart(String title, String unit, Chart.Style style) {
    return Chart.labelled(title, unit, style, months().map(SHORT::format).toList());
  }

  private Stream<YearMonth> months() {
    return Stream.iterate(first(), month -> month.plusMonths(1)).limit(MONTHS);
  }

  private List<Double> each(ToDoubleFunction<YearMonth> figure) {
    return months().mapToDouble(figure).boxed().toList();
  }

  private List<@Nullable Double> percents(String measure) {
    List<@Nullable Double> percents = new ArrayList<>();
    months().forEach(month -> percents.add(efficientPercent(measure, month, month)));
    return percents;
  }

  private @Nullable Double efficientPercent(String measure, YearMonth from, YearMonth to) {
    double judged = sum("judged" + measure, from, to);
    return judged == 0 ? null : 100 * (1 - sum("inefficient" + measure, from, to) / judged);
  }

  private double value(String field, YearMonth month) {
    return sum(field, month, month);
  }

  private double sum(String field, YearMonth from, YearMonth to) {
    return rows.subMap(from, true, to, true).values().stream()
        .mapToDouble(row -> row.required(field).asDouble())
        .sum();
  }
}
