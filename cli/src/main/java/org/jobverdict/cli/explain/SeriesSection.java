package org.jobverdict.cli.explain;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;

/** Every metric that series gave, in its own unit. */
final class SeriesSection {
  private static final List<String> PREFIXES = List.of("", " M", " G", " T", " P");
  private static final MathContext DIGITS = new MathContext(4);

  private SeriesSection() {}

  static void write(JobRecord job, Page page) {
    List<Metric> metrics =
        job.metrics().stream().filter(metric -> metric.source().equals(Metric.SERIES)).toList();
    if (metrics.isEmpty()) {
      return;
    }
    Table table =
        new Table()
            .text("Metric")
            .numbers("Mean", "Peak", "Lowest node", "Highest node", "Covered");
    for (Metric metric : metrics) {
      table.row(
          metric.name(),
          (metric.atMost() ? "at most " : "") + figure(metric.avg()),
          figure(metric.max()),
          figure(metric.avgMin()),
          figure(metric.avgMax()),
          Figures.percent(100 * metric.coverage()));
    }
    page.heading("Series");
    page.table(table);
  }

  /** Such as "63.57 G"; empty if it is not known. */
  static String figure(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    int prefix = 0;
    double scaled = value;
    while (Math.abs(scaled) >= (prefix == 0 ? 1e6 : 1e3) && prefix < PREFIXES.size() - 1) {
      scaled /= prefix++ == 0 ? 1e6 : 1e3;
    }
    BigDecimal rounded = BigDecimal.valueOf(scaled).round(DIGITS);
    return rounded.stripTrailingZeros().toPlainString() + PREFIXES.get(prefix);
  }
}
