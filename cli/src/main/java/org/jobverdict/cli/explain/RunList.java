package org.jobverdict.cli.explain;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Verdicts at one line each: the parts of a job, or its other runs. */
final class RunList {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  private RunList() {}

  static Table of(List<Verdict> verdicts, ZoneId zone, boolean withCluster) {
    Table table =
        new Table()
            .text("Job", "Cluster", "Started", "State")
            .numbers("Run time", "CPU")
            .text("Outcome", "Conclusion");
    for (Verdict verdict : verdicts) {
      JobRecord job = verdict.job();
      Double cpu = verdict.usage().cpuPercent();
      table.row(
          Style.of(verdict.outcome()),
          job.id(),
          withCluster ? job.cluster() : "",
          time(job.start(), zone),
          job.state() == null ? "" : job.state().name(),
          job.elapsedSeconds() == null ? "?" : Figures.duration(job.elapsedSeconds()),
          cpu == null ? "?" : Figures.percent(cpu),
          verdict.outcome().word(),
          verdict.conclusion() == null ? "" : verdict.conclusion().id());
    }
    return table;
  }

  static String time(@Nullable Instant time, ZoneId zone) {
    return time == null ? "" : MINUTE.format(time.atZone(zone));
  }
}
