package org.jobverdict.cli;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jobverdict.cli.explain.ExplanationPage;
import org.jobverdict.cli.explain.RunLine;
import org.jobverdict.cli.explain.Selection;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.input.Sacct;
import org.jobverdict.cli.remote.RemoteJobs;
import org.jobverdict.cli.summary.Doubts;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.verdict.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Explains one job to a person. */
@Command(
    name = "explain",
    description =
        "Shows one job's verdict, advice and use, and why each rule did or did not match.",
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict explain 4711",
      "  jobverdict explain 4711_3 jobs.psv",
      "  jobverdict explain --rules my-rules 4711 jobs.psv"
    })
final class ExplainCommand implements Action {
  @Parameters(
      index = "0",
      paramLabel = "JOBID",
      description = "A job's id or raw id. That of an array or heterogeneous job lists its parts.")
  private String id = "";

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "Where to look, as for evaluate. With no file, the service or sacct is asked.")
  private List<String> files = List.of();

  @Mixin private final ServiceOptions source = new ServiceOptions();
  @Mixin private final JudgingOptions options = new JudgingOptions();

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadOptions reading = options.readOptions();
    ExplanationPage explanation = new ExplanationPage(page, reading.zone());
    RemoteJobs service = source.service(terminal.surroundings(), options, !files.isEmpty());
    if (service != null) {
      List<Verdict> explained = ask(service, terminal, explanation);
      terminal.print(page.toString());
      return ExitStatus.done(sayFailures(terminal, explained));
    }
    Loaded loaded =
        Loaded.of(
            () ->
                files.isEmpty()
                    ? new Sacct(terminal, reading).read(id)
                    : JobInput.read(files, reading, terminal),
            new RuleSource(options.rules),
            terminal);
    Selection selection = Selection.of(id, loaded.input().table());
    loaded.input().finishReport();
    if (selection.runs().isEmpty()) {
      throw new Refusal(
          (files.isEmpty() ? "sacct knows" : "The input holds") + " no job \"" + id + "\".");
    }
    List<Verdict> verdicts = selection.runs().stream().map(loaded.rules()::judge).toList();
    List<RunLine> runs = verdicts.stream().map(RunLine::of).toList();
    if (selection.ofParts()) {
      explanation.writeParts(id, runs, explainCommand(terminal));
    } else {
      explanation.writeJob(
          loaded.rules().explain(selection.latest()), List.of(), runs.subList(0, runs.size() - 1));
    }
    terminal.print(page.toString());
    return ExitStatus.done(sayFailures(terminal, verdicts) || loaded.input().failed());
  }

  /**
   * Chooses among the service's runs as {@link Selection} does among those of a file, and gives the
   * verdicts that it has written in full.
   */
  private List<Verdict> ask(RemoteJobs service, Terminal terminal, ExplanationPage explanation) {
    List<RunLine> found = id.isBlank() ? List.of() : service.withId(id);
    List<RunLine> runs =
        Stream.<Predicate<RunLine>>of(
                run -> run.id().equals(id), run -> run.partOf(id), run -> true)
            .map(meant -> found.stream().filter(meant).sorted(RunLine.OLDEST_FIRST).toList())
            .filter(chosen -> !chosen.isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    new Refusal(
                        "The service knows no job \""
                            + id
                            + "\" that you may see. To ask sacct instead, add --url=''."));
    RunLine last = runs.get(runs.size() - 1);
    if (last.partOf(id) && runs.stream().anyMatch(run -> !run.id().equals(last.id()))) {
      explanation.writeParts(
          id, runs.stream().sorted(RunLine.BY_ID).toList(), explainCommand(terminal));
      return List.of();
    }
    RemoteJobs.Explained latest = service.explain(last);
    explanation.writeJob(latest.explanation(), latest.actions(), runs.subList(0, runs.size() - 1));
    return List.of(latest.explanation().verdict());
  }

  private UnaryOperator<String> explainCommand(Terminal terminal) {
    return part -> options.explainCommand(terminal, part, files, source.url);
  }

  /** Whether a rule failed on any of them. */
  private static boolean sayFailures(Terminal terminal, List<Verdict> verdicts) {
    Doubts doubts = new Doubts();
    verdicts.forEach(doubts::add);
    doubts.ruleFailures().forEach(terminal::say);
    return !doubts.ruleFailures().isEmpty();
  }
}
