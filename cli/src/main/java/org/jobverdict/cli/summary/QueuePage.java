package org.jobverdict.cli.summary;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.facts.queue.QueueReport;
import org.jspecify.annotations.Nullable;

/** A queue report for a person. */
public final class QueuePage {
  private static final int MOST_STEPS = 48;
  private static final String UNKNOWN = "?";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private QueuePage() {}

  public static void write(QueueReport report, ZoneId zone, Page page) {
    if (report.from() == null) {
      page.paragraph("", "No job falls in the period.");
      return;
    }
    DateTimeFormatter time = TIME.withZone(zone);
    page.heading(
        "The queue from %s to %s (%s)"
            .formatted(time.format(report.from()), time.format(report.to()), zone));
    page.table(figures(report));
    QueueReport.Waits waits = report.waits();
    if (waits != null) {
      page.heading("Waiting time");
      Table table = new Table().numbers("mean", "median", "90 %", "95 %", "99 %", "longest");
      table.row(
          List.of(
                  Math.round(waits.mean()),
                  waits.p50(),
                  waits.p90(),
                  waits.p95(),
                  waits.p99(),
                  waits.max())
              .stream()
              .map(Figures::duration)
              .toArray(String[]::new));
      page.table(table);
    }
    series(report.series(), time, page);
  }

  private static Table figures(QueueReport report) {
    Table table = new Table().text("figure").numbers("value").prose("meaning");
    table.row("jobs submitted", Figures.whole(report.jobsSubmitted()), "");
    table.row(
        "jobs completed", Figures.whole(report.jobsCompleted()), "started and ended, in any state");
    Long total = report.totalSeconds();
    table.row(
        "total time",
        total == null ? UNKNOWN : Figures.duration(total),
        "earliest submit to latest end");
    table.row("time queued", Figures.duration(report.queueSeconds()), "summed over completed jobs");
    table.row("time run", Figures.duration(report.runSeconds()), "summed over completed jobs");
    table.row(
        "usage coefficient", coefficient(report.usageCoefficient()), "time run over total time");
    table.row(
        "node load coefficient",
        coefficient(report.nodeLoadCoefficient()),
        report.capacity().nodes() == null ? "needs --nodes" : "the same for each node");
    table.row(
        "service coefficient",
        coefficient(report.serviceCoefficient()),
        "time queued over time run, times the share completed");
    Double busy = report.busyCoreSeconds();
    table.row(
        "core-hours",
        busy == null ? UNKNOWN : Figures.amount(busy / 3600),
        report.jobsWithoutCores() == 0
            ? "held by jobs within the period"
            : "without " + Figures.count(report.jobsWithoutCores(), "job") + " of unknown size");
    Double share = report.utilisationPercent();
    table.row(
        "utilisation",
        share == null ? UNKNOWN : Figures.percent(share),
        report.capacity().cores() == null ? "needs --cores" : "of the cluster's core-hours");
    return table;
  }

  private static void series(List<QueueReport.Point> points, DateTimeFormatter time, Page page) {
    page.heading("Jobs over time");
    int stride = Math.max(1, (points.size() + MOST_STEPS - 2) / MOST_STEPS);
    Table table = new Table().text("at").numbers("queued", "running", "completed");
    for (int i = 0; i < points.size(); i++) {
      QueueReport.Point point = points.get(i);
      if (i % stride == 0 || i == points.size() - 1) {
        table.row(
            time.format(point.at()),
            Figures.whole(point.queued()),
            Figures.whole(point.running()),
            Figures.whole(point.completed()));
      }
    }
    page.table(table);
    if (stride > 1) {
      page.gap();
      page.paragraph(
          "",
          "One step in " + Figures.whole(stride) + " is shown; --format csv gives them all.",
          Style.FAINT);
    }
  }

  private static String coefficient(@Nullable Double value) {
    return value == null
        ? UNKNOWN
        : BigDecimal.valueOf(value).round(new MathContext(4)).stripTrailingZeros().toPlainString();
  }
}
