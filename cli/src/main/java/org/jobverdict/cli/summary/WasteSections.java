package org.jobverdict.cli.summary;

import static org.jobverdict.cli.terminal.Figures.count;
import static org.jobverdict.cli.terminal.Figures.whole;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The part of the summary that says how much was wasted, how, and by whom. */
final class WasteSections {
  private static final Comparator<Map.Entry<String, Tally>> MOST_WASTE_FIRST =
      Comparator.<Map.Entry<String, Tally>>comparingDouble(e -> -e.getValue().wastedCores.sum())
          .thenComparingDouble(e -> -e.getValue().wastedGpus.sum())
          .thenComparingLong(e -> -e.getValue().jobs);

  private final Summary summary;
  private final Page page;
  private final boolean anyGpus;

  WasteSections(Summary summary, Page page) {
    this.summary = summary;
    this.page = page;
    this.anyGpus = summary.all.gpus.sum() > 0;
  }

  void write(UnaryOperator<String> explainCommand) {
    Tally inefficient = summary.outcome(Outcome.INEFFICIENT);
    if (inefficient.jobs == 0) {
      boolean judged = summary.outcome(Outcome.UNKNOWN).jobs < summary.all.jobs;
      page.heading(judged ? "No waste was found in what was measured." : "No job could be judged.");
      return;
    }
    byConclusion(inefficient);
    if (!summary.namedUsers.isEmpty()) {
      byUser();
    }
    worstJobs(explainCommand);
  }

  private void byConclusion(Tally inefficient) {
    Table table =
        new Table().text("Conclusion").numbers("Jobs", "Core-h", "GPU-h").prose("Meaning");
    for (Map.Entry<String, Tally> conclusion :
        summary.byConclusion.entrySet().stream().sorted(MOST_WASTE_FIRST).toList()) {
      Tally tally = conclusion.getValue();
      table.row(
          conclusion.getKey(),
          whole(tally.jobs),
          tally.wastedCores.text(),
          wastedGpus(tally),
          summary.titles.getOrDefault(conclusion.getKey(), ""));
    }
    String cores = total(inefficient.wastedCores, summary.all.cores, "core-hours");
    String gpus = " and " + total(inefficient.wastedGpus, summary.all.gpus, "GPU-hours");
    page.heading("Waste by conclusion: " + cores + (anyGpus ? gpus : ""));
    page.table(table);
    long unknown =
        Math.max(inefficient.wastedCores.unknown(), anyGpus ? inefficient.wastedGpus.unknown() : 0);
    String gap =
        unknown == 0 ? "" : " That part is not known (?) for " + count(unknown, "job") + ".";
    page.paragraph("  ", "Waste is the idle part of what inefficient jobs held." + gap);
  }

  private static String total(Hours wasted, Hours held, String unit) {
    String share = wasted.sum() > 0 ? " (" + wasted.shareOf(held) + " of all)" : "";
    return wasted.text() + " " + unit + share;
  }

  private void byUser() {
    List<Map.Entry<String, Summary.User>> users =
        summary.byUser.entrySet().stream().filter(e -> e.getValue().inefficient.jobs > 0).toList();
    Worst<Map.Entry<String, Summary.User>> worst =
        new Worst<>(
            e -> e.getValue().inefficient.wastedCores.sum(),
            e -> e.getValue().inefficient.wastedGpus.sum());
    users.forEach(worst::offer);
    Table table =
        new Table().text("User").numbers("Jobs", "Inefficient", "Core-h", "GPU-h").text("Mostly");
    List<Map.Entry<String, Summary.User>> shown = worst.list();
    for (Map.Entry<String, Summary.User> entry : shown) {
      Summary.User user = entry.getValue();
      table.row(
          entry.getKey(),
          whole(user.jobs),
          whole(user.inefficient.jobs),
          user.inefficient.wastedCores.text(),
          wastedGpus(user.inefficient),
          costliestHabit(user));
    }
    page.heading("Waste by user" + outOf(shown.size(), users.size()));
    page.table(table);
  }

  /** Core-hours and GPU-hours are compared as shares of all that was wasted of each. */
  private String costliestHabit(Summary.User user) {
    Tally all = summary.outcome(Outcome.INEFFICIENT);
    Comparator<Tally> byCost =
        Comparator.comparingDouble(
            tally ->
                tally.wastedCores.partOf(all.wastedCores)
                    + tally.wastedGpus.partOf(all.wastedGpus));
    return Collections.max(
            user.byConclusion.entrySet(),
            Map.Entry.comparingByValue(byCost.thenComparingLong(tally -> tally.jobs)))
        .getKey();
  }

  private void worstJobs(UnaryOperator<String> explainCommand) {
    Table table =
        new Table()
            .text("Job", "User")
            .prose("Name")
            .numbers("Cores", "CPU", "GPUs", "GPU", "Core-h", "GPU-h")
            .text("Conclusion");
    List<Verdict> worst = summary.worstJobs.list();
    for (Verdict verdict : worst) {
      JobRecord job = verdict.job();
      boolean gpus = job.gpus() != null && job.gpus() > 0;
      table.row(
          job.id(),
          job.user() == null ? "" : job.user(),
          job.name() == null ? "" : job.name(),
          job.cores() == null ? "?" : whole(job.cores()),
          use(verdict, MetricNames.CPU, verdict.usage().cpuPercent()),
          gpus ? String.valueOf(job.gpus()) : "",
          gpus ? use(verdict, MetricNames.GPU, verdict.usage().gpuPercent()) : "",
          hours(verdict.waste().coreHours()),
          gpus ? hours(verdict.waste().gpuHours()) : "",
          verdict.conclusion() == null ? "" : verdict.conclusion().id());
    }
    page.heading("Worst jobs" + outOf(worst.size(), summary.outcome(Outcome.INEFFICIENT).jobs));
    page.table(table);
    page.command("  Why, and what to change:  ", explainCommand.apply(worst.get(0).job().id()));
  }

  private String wastedGpus(Tally tally) {
    return anyGpus ? tally.wastedGpus.text() : "";
  }

  private static String outOf(long shown, long all) {
    return shown < all ? " (" + shown + " of " + whole(all) + ")" : "";
  }

  private static String hours(@Nullable Double hours) {
    return hours == null ? "?" : Figures.amount(hours);
  }

  private static String use(Verdict verdict, String metric, @Nullable Double percent) {
    if (percent == null) {
      return "?";
    }
    boolean bound = verdict.atMost().contains(metric) && percent >= 0.05;
    return (bound ? "≤" : "") + Figures.percent(percent);
  }
}
