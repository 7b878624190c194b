package org.jobverdict.cli.explain;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Table;
import org.jspecify.annotations.Nullable;

/** Verdicts at one line each: the parts of a job, its other runs, or a user's jobs. */
public final class RunList {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  private RunList() {}

  /** Different jobs, each with its name. */
  public static Table named(List<RunLine> runs, ZoneId zone) {
    return of(runs, zone, severalClusters(runs), true);
  }

  static boolean severalClusters(List<RunLine> runs) {
    return runs.stream().map(RunLine::cluster).distinct().count() > 1;
  }

  static Table of(List<RunLine> runs, ZoneId zone, boolean withCluster, boolean withName) {
    Table table =
        new Table()
            .text("Job", "Cluster")
            .prose("Name")
            .text("Started", "State")
            .numbers("Run time", "CPU")
            .text("Outcome", "Conclusion");
    for (RunLine run : runs) {
      table.row(
          Style.of(run.outcome()),
          run.id(),
          withCluster ? run.cluster() : "",
          withName ? requireNonNullElse(run.name(), "") : "",
          time(run.start(), zone),
          requireNonNullElse(run.state(), ""),
          run.elapsedSeconds() == null ? "?" : Figures.duration(run.elapsedSeconds()),
          run.cpuPercent() == null ? "?" : Figures.percent(run.cpuPercent()),
          run.outcome().word(),
          requireNonNullElse(run.conclusion(), ""));
    }
    return table;
  }

  public static String time(@Nullable Instant time, ZoneId zone) {
    return time == null ? "" : MINUTE.format(time.atZone(zone));
  }
}
