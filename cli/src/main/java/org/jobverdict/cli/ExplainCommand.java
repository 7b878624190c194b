package org.jobverdict.cli;

import java.util.List;
import org.jobverdict.cli.explain.ExplanationPage;
import org.jobverdict.cli.explain.Selection;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.input.Sacct;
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
      description = "Where to look, as for evaluate. With no file, sacct is asked.")
  private List<String> files = List.of();

  @Mixin private final JudgingOptions options = new JudgingOptions();

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadOptions reading = options.readOptions();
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
    ExplanationPage explanation = new ExplanationPage(page, reading.zone());
    if (selection.ofParts()) {
      explanation.writeParts(id, verdicts, part -> options.explainCommand(terminal, part, files));
    } else {
      explanation.writeJob(
          loaded.rules().explain(selection.latest()), verdicts.subList(0, verdicts.size() - 1));
    }
    terminal.print(page.toString());
    Doubts doubts = new Doubts();
    verdicts.forEach(doubts::add);
    doubts.ruleFailures().forEach(terminal::say);
    return ExitStatus.done(loaded.input().failed() || !doubts.ruleFailures().isEmpty());
  }
}
