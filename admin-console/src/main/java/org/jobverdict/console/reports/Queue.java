package org.jobverdict.console.reports;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jobverdict.console.frame.Chart;
import org.jobverdict.console.frame.Words;
import org.jspecify.annotations.Nullable;

/** The API's queue report. */
public record Queue(
    @Nullable Integer nodes,
    @Nullable Integer cores,
    long jobsSubmitted,
    long jobsCompleted,
    @Nullable Double usageCoefficient,
    @Nullable Double nodeLoadCoefficient,
    @Nullable Double serviceCoefficient,
    @Nullable Double meanBusyCores,
    @Nullable Double utilisationPercent,
    long jobsWithoutCores,
    @Nullable Double waitMeanSeconds,
    @Nullable Long waitP50Seconds,
    @Nullable Long waitP90Seconds,
    @Nullable Long waitP95Seconds,
    @Nullable Long waitP99Seconds,
    @Nullable Long waitMaxSeconds,
    List<Point> series) {
  /** The jobs at one instant. */
  public record Point(Instant at, long queued, long running, long completed) {}

  public boolean empty() {
    return jobsSubmitted == 0
        && series.stream()
            .allMatch(point -> point.queued() + point.running() + point.completed() == 0);
  }

  public Chart load(ZoneId zone) {
    return Chart.overTime("Running and waiting jobs", "jobs", Chart.Style.AREAS, zone)
        .line("Running", "main", times(), values(Point::running))
        .line("Waiting", "warn", times(), values(Point::queued));
  }

  public Chart completed(ZoneId zone) {
    return Chart.overTime("Jobs ended since the first day", "jobs", Chart.Style.LINES, zone)
        .line("Ended", "good", times(), values(Point::completed));
  }

  public Chart waits() {
    return Chart.labelled(
            "Longest wait, by share of the jobs",
            "hours",
            Chart.Style.BARS,
            List.of("50 %", "90 %", "95 %", "99 %", "All"))
        .line(
            "Hours",
            "warn",
            Arrays.<@Nullable Double>asList(
                hours(waitP50Seconds),
                hours(waitP90Seconds),
                hours(waitP95Seconds),
                hours(waitP99Seconds),
                hours(waitMaxSeconds)));
  }

  private static @Nullable Double hours(@Nullable Long seconds) {
    return seconds == null ? null : seconds / 3600.0;
  }

  /** Coefficients lie near 1, where one decimal says too little. */
  public static String coefficient(@Nullable Double value) {
    return value == null ? Words.UNKNOWN : String.format(Locale.ROOT, "%,.3f", value);
  }

  private List<Long> times() {
    return values(point -> point.at().getEpochSecond());
  }

  private List<Long> values(Function<Point, Long> value) {
    return series.stream().map(value).toList();
  }
}
