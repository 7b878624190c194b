package org.jobverdict.cli.summary;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.rules.stats.Measure;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.stats.UserStat;

/** The main figures of monthly statistics, as a table for each cluster. */
public final class StatsPage {
  private StatsPage() {}

  /** Writes nothing if there are no rows. */
  public static void write(List<MonthlyStat> rows, Scope scope, ZoneId zone, Page page) {
    for (String cluster : rows.stream().map(MonthlyStat::cluster).distinct().toList()) {
      page.heading("Cluster " + cluster + ", by the month in which jobs ended (" + zone + ")");
      page.table(table(rows.stream().filter(row -> row.cluster().equals(cluster)).toList(), scope));
    }
    if (!rows.isEmpty()) {
      page.gap();
      page.paragraph(
          "",
          "\"good\" is the share of the judged hours that went to jobs that were not inefficient; ? where none were judged. --format csv gives every figure.",
          Style.FAINT);
    }
  }

  private static Table table(List<MonthlyStat> rows, Scope scope) {
    Table table =
        new Table()
            .text(scope.word())
            .numbers(
                "month",
                "jobs",
                "inefficient",
                "unknown",
                "core-h",
                "wasted",
                "good",
                "GPU-h",
                "wasted",
                "good");
    for (MonthlyStat row : rows) {
      UserStat stat = row.stat();
      boolean gpus = stat.get(Sum.GPUS).signum() > 0;
      table.row(
          scope == Scope.CLUSTER ? "" : row.name(),
          row.month().toString(),
          Figures.whole(stat.get(Sum.JOBS).longValue()),
          Figures.whole(stat.get(Sum.INEFFICIENT_JOBS).longValue()),
          Figures.whole(stat.get(Sum.UNKNOWN_JOBS).longValue()),
          amount(stat.hours(Sum.CPU_SECONDS)),
          amount(stat.get(Sum.WASTE_CORE_HOURS)),
          percent(stat, Measure.CPU_TIME),
          gpus ? amount(stat.hours(Sum.GPU_SECONDS)) : "",
          gpus ? amount(stat.get(Sum.WASTE_GPU_HOURS)) : "",
          gpus ? percent(stat, Measure.GPU_TIME) : "");
    }
    return table;
  }

  private static String amount(BigDecimal hours) {
    return Figures.amount(hours.doubleValue());
  }

  private static String percent(UserStat stat, Measure measure) {
    BigDecimal percent = stat.efficientPercent(measure);
    return percent == null ? "?" : Figures.percent(percent.doubleValue());
  }
}
