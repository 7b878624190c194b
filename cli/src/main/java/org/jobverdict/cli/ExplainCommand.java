package org.jobverdict.cli;

import java.util.List;
import java.util.function.Predicate;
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
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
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
    RemoteJobs service = source.service(terminal.surroundings(), options, !files.isEmpty());
    if (service != null) {
      return ask(service, terminal, page);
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
    Explanation latest = selection.ofParts() ? null : loaded.rules().explain(selection.latest());
    print(terminal, page, verdicts.stream().map(RunLine::of).toList(), latest);
    return ExitStatus.done(sayFailures(terminal, verdicts) || loaded.input().failed());
  }

  /** Chooses among the service's runs as {@link Selection} does among those of a file. */
  private ExitStatus ask(RemoteJobs service, Terminal terminal, Page page) {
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
      print(terminal, page, runs.stream().sorted(RunLine.BY_ID).toList(), null);
      return ExitStatus.DONE;
    }
    Explanation latest = service.explain(last);
    print(terminal, page, runs, latest);
    return ExitStatus.done(sayFailures(terminal, List.of(latest.verdict())));
  }

  /** Without an explanation, the runs are the parts of a job. */
  private void print(
      Terminal terminal, Page page, List<RunLine> runs, @Nullable Explanation latest) {
    ExplanationPage explanation = new ExplanationPage(page, options.readOptions().zone());
    if (latest == null) {
      explanation.writeParts(
          id, runs, part -> options.explainCommand(terminal, part, files, source.url));
    } else {
      explanation.writeJob(latest, runs.subList(0, runs.size() - 1));
    }
    terminal.print(page.toString());
  }

  /** Whether a rule failed on any of them. */
  private static boolean sayFailures(Terminal terminal, List<Verdict> verdicts) {
    Doubts doubts = new Doubts();
    verdicts.forEach(doubts::add);
    doubts.ruleFailures().forEach(terminal::say);
    return !doubts.ruleFailures().isEmpty();
  }
}
