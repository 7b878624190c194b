package org.jobverdict.cli.explain;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The output of {@code explain}: first what to do, then the evidence, then the reasoning. */
public final class ExplanationPage {
  private final Page page;
  private final ZoneId zone;

  public ExplanationPage(Page page, ZoneId zone) {
    this.page = page;
    this.zone = zone;
  }

  /** One run, what policies did about it, and a line for each other run of the same id. */
  public void writeJob(
      Explanation explanation, List<ExplainedAction> actions, List<RunLine> otherRuns) {
    Verdict verdict = explanation.verdict();
    ActionSections done = new ActionSections(actions, page, zone);
    headline(verdict);
    done.summary();
    conclusions(verdict);
    done.write();
    new UseSection(explanation, page).write();
    record(verdict.job());
    verdict.incidents().forEach(this::incident);
    if (!otherRuns.isEmpty()) {
      String cluster = verdict.job().cluster();
      boolean elsewhere = otherRuns.stream().anyMatch(run -> !run.cluster().equals(cluster));
      page.heading("This is the latest run with this id. Earlier runs");
      page.table(RunList.of(otherRuns, zone, elsewhere, false));
    }
    new RuleSections(explanation, page).write();
    // On a terminal, the headline has scrolled away by now.
    Conclusion main = verdict.conclusion();
    String problem = main == null ? "" : " (" + main.id() + ")";
    page.gap();
    page.paragraph(
        "",
        "Verdict: " + verdict.outcome().word() + problem + ". Advice and use are at the top.",
        Style.of(verdict.outcome()));
  }

  /** The last argument turns a job's id into the command that explains it. */
  public void writeParts(String id, List<RunLine> runs, UnaryOperator<String> explainCommand) {
    long parts = runs.stream().map(RunLine::id).distinct().count();
    page.heading("Job " + id + " has " + Figures.count(parts, "part") + ", each judged on its own");
    page.table(RunList.of(runs, zone, RunList.severalClusters(runs), false));
    RunLine example =
        runs.stream().filter(run -> run.conclusion() != null).findFirst().orElse(runs.get(0));
    page.command("  To see one:  ", explainCommand.apply(example.id()));
  }

  private void headline(Verdict verdict) {
    JobRecord job = verdict.job();
    String name = job.name() == null ? "" : " (" + job.name() + ")";
    String user = job.user() == null ? "" : " of " + job.user();
    page.paragraph(
        "",
        "Job " + job.id() + name + user + ": " + verdict.outcome().word(),
        Style.of(verdict.outcome()));
    page.paragraph(
        "  ",
        switch (verdict.outcome()) {
          case EFFICIENT -> "No problem was found in what was measured.";
          case UNKNOWN -> "No problem was found, but too little is known to call it efficient.";
          case INEFFICIENT -> waste(verdict.waste());
          case EXCUSED -> excuse(verdict.excuse());
        });
  }

  private static String excuse(Verdict.@Nullable Excuse excuse) {
    String reason = excuse == null ? "" : ": " + excuse.title() + " (" + excuse.id() + ")";
    String advice = excuse == null ? "" : " " + excuse.advice().replace('\n', ' ');
    return ("It counts as no waste" + reason + "." + advice).strip();
  }

  private static String waste(Verdict.Waste waste) {
    List<String> parts = new ArrayList<>();
    if (waste.coreHours() != null && waste.coreHours() > 0) {
      parts.add(Figures.amount(waste.coreHours()) + " core-hours");
    }
    if (waste.gpuHours() != null && waste.gpuHours() > 0) {
      parts.add(Figures.amount(waste.gpuHours()) + " GPU-hours");
    }
    if (!parts.isEmpty()) {
      return "It left " + String.join(" and ", parts) + " idle.";
    }
    boolean known = waste.coreHours() != null && waste.gpuHours() != null;
    return known ? "It left next to nothing idle." : "How much it left idle is not known.";
  }

  private void conclusions(Verdict verdict) {
    List<Conclusion> ordered = new ArrayList<>(verdict.conclusions());
    Conclusion main = verdict.conclusion();
    if (main != null) {
      ordered.remove(main);
      ordered.add(0, main);
    }
    for (Conclusion conclusion : ordered) {
      String problem = conclusion.equals(main) ? "Problem" : "Also";
      String label = conclusion.kind() == Conclusion.Kind.ADVICE ? "Advice" : problem;
      page.heading(label + ": " + conclusion.title() + " (" + conclusion.id() + ")");
      conclusion.advice().lines().forEach(line -> page.paragraph("  ", line));
    }
  }

  private void record(JobRecord job) {
    page.heading("Record");
    boolean failed = job.exitCode() != null && job.exitCode() != 0;
    field("State", pairs("", job.state(), "exit code ", failed ? job.exitCode() : null));
    field("Where", pairs("cluster ", job.cluster(), "partition ", job.partition()));
    field("Nodes", job.nodeList());
    field("Account", job.account());
    field("Submitted", RunList.time(job.submit(), zone));
    field("Started", RunList.time(job.start(), zone));
    field("Ended", RunList.time(job.end(), zone));
    field("Command", job.commandLine());
  }

  private void incident(Incident incident) {
    String to = incident.to() == null ? "" : " to " + RunList.time(incident.to(), zone);
    field(
        "Incident",
        incident.title()
            + " ("
            + incident.reason()
            + "), from "
            + RunList.time(incident.from(), zone)
            + to);
  }

  private static String pairs(
      String firstLabel, @Nullable Object first, String secondLabel, @Nullable Object second) {
    StringJoiner known = new StringJoiner(", ");
    if (first != null) {
      known.add(firstLabel + first);
    }
    if (second != null) {
      known.add(secondLabel + second);
    }
    return known.toString();
  }

  private void field(String label, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      page.paragraph(UseSection.lead(label), value);
    }
  }
}
