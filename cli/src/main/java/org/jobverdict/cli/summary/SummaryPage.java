package org.jobverdict.cli.summary;

import static org.jobverdict.cli.terminal.Figures.count;
import static org.jobverdict.cli.terminal.Figures.whole;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.facts.sacct.ColumnHint;
import org.jobverdict.rules.verdict.Outcome;

/** The default output of {@code evaluate}: where the time went, and what could not be judged. */
public final class SummaryPage {
  private static final int MOST_ADVICE = 5;

  private final Summary summary;
  private final Page page;

  public SummaryPage(Summary summary, Page page) {
    this.summary = summary;
    this.page = page;
  }

  /** The last argument turns a job's id into the command that explains it. */
  public void write(ZoneId zone, List<ColumnHint> hints, UnaryOperator<String> explainCommand) {
    page.heading(headline(zone));
    outcomes();
    new WasteSections(summary, page).write(explainCommand);
    advice();
    reasons("Excused", summary.byExcuse);
    reasons("Could not be judged", summary.byReasonUnknown);
    if (!hints.isEmpty()) {
      page.heading("Columns to add to sacct --format");
      for (ColumnHint hint : hints) {
        page.paragraph("  - ", hint.columns() + ", to see " + hint.gain());
      }
    }
  }

  private String headline(ZoneId zone) {
    StringBuilder line = new StringBuilder(count(summary.all.jobs, "job"));
    if (!summary.namedUsers.isEmpty()) {
      line.append(" of ").append(count(summary.namedUsers.size(), "user"));
    }
    if (summary.clusters.size() > 1) {
      line.append(" on ").append(count(summary.clusters.size(), "cluster"));
    } else if (!summary.clusters.contains("default")) {
      line.append(" on ").append(String.join("", summary.clusters));
    }
    if (summary.first != null && summary.last != null) {
      LocalDate from = LocalDate.ofInstant(summary.first, zone);
      LocalDate to = LocalDate.ofInstant(summary.last, zone);
      line.append(", ").append(from).append(from.equals(to) ? "" : " to " + to);
    }
    return line.toString();
  }

  private void outcomes() {
    Table table =
        new Table()
            .text("Outcome")
            .numbers("Jobs", "Share", "Core-hours", "Share", "GPU-hours", "Share");
    for (Outcome outcome : Outcome.values()) {
      outcomeRow(table, outcome.word(), summary.outcome(outcome), Style.of(outcome));
    }
    outcomeRow(table, "all", summary.all, Style.PLAIN);
    page.table(table);
    if (summary.all.cores.unknown() > 0) {
      String jobs = count(summary.all.cores.unknown(), "job");
      page.paragraph("  ", "The hours leave out " + jobs + " of unknown size or run time.");
    }
  }

  private void outcomeRow(Table table, String name, Tally tally, Style style) {
    table.row(
        style,
        name,
        whole(tally.jobs),
        Figures.percent(100.0 * tally.jobs / summary.all.jobs),
        tally.cores.text(),
        tally.cores.shareOf(summary.all.cores),
        gpuHours(tally),
        tally.gpus.shareOf(summary.all.gpus));
  }

  private void advice() {
    if (summary.byAdvice.isEmpty()) {
      return;
    }
    Table table = new Table().text("Advice").numbers("Jobs").prose("Meaning");
    for (Map.Entry<String, Tally> advice :
        commonestFirst(summary.byAdvice).stream().limit(MOST_ADVICE).toList()) {
      String id = advice.getKey();
      table.row(id, whole(advice.getValue().jobs), summary.titles.getOrDefault(id, ""));
    }
    page.heading("Commonest advice (not counted as waste)");
    page.table(table);
  }

  private void reasons(String heading, Map<String, Tally> reasons) {
    if (reasons.isEmpty()) {
      return;
    }
    Table table = new Table().numbers("Jobs", "Core-hours", "GPU-hours").prose("Reason");
    for (Map.Entry<String, Tally> reason : commonestFirst(reasons)) {
      Tally tally = reason.getValue();
      table.row(whole(tally.jobs), tally.cores.text(), gpuHours(tally), reason.getKey());
    }
    page.heading(heading);
    page.table(table);
  }

  private String gpuHours(Tally tally) {
    return summary.all.gpus.sum() > 0 ? tally.gpus.text() : "";
  }

  private static List<Map.Entry<String, Tally>> commonestFirst(Map<String, Tally> tallies) {
    return tallies.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().jobs))
        .toList();
  }
}
