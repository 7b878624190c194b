package org.jobverdict.cli;

import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.summary.Doubts;
import org.jobverdict.cli.summary.Summary;
import org.jobverdict.cli.summary.SummaryPage;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.sacct.ColumnHint;
import org.jobverdict.facts.text.ReadOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Judges every job in some files. */
@Command(
    name = "evaluate",
    description =
        "Judges every job in sacct output or other job files, with no server or database.",
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict evaluate jobs.psv",
      "  jobverdict evaluate --format csv --timezone Europe/Berlin dumps/ > verdicts.csv",
      "  jobverdict evaluate --rules my-rules --format json jobs.psv.gz",
      "  sacct -a -P -S now-7days --format=ALL | jobverdict evaluate -"
    })
final class EvaluateCommand implements Action {
  @Mixin private final JobFiles files = new JobFiles();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default): a summary. json or csv: one verdict a line.")
  private Format format = Format.TABLE;

  @Mixin private final JudgingOptions options = new JudgingOptions();

  private final Summary summary = new Summary();
  private final Doubts doubts = new Doubts();
  private long judged;

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadOptions reading = options.readOptions();
    Loaded loaded =
        Loaded.of(() -> files.read(reading, terminal), new RuleSource(options.rules), terminal);
    JobInput input = loaded.input();
    int ids = input.table().size();
    Batches.judge(input.table(), loaded.rules(), format, batch -> take(batch, ids, terminal));
    input.finishReport();
    if (judged == 0) {
      return withoutJobs(input, terminal);
    }
    if (format == Format.TABLE) {
      new SummaryPage(summary, page)
          .write(
              reading.zone(),
              input.hints(),
              id -> options.explainCommand(terminal, id, files.names, null));
      terminal.print(page.toString());
    } else {
      for (ColumnHint hint : input.hints()) {
        terminal.say(
            "hint: add " + hint.columns() + " to sacct --format to see " + hint.gain() + ".");
      }
    }
    // Last, where the eye rests once the results have scrolled by.
    doubts.warnings().forEach(terminal::say);
    doubts.ruleFailures().forEach(terminal::say);
    return ExitStatus.done(input.failed() || !doubts.ruleFailures().isEmpty());
  }

  private void take(Batches.Batch batch, int ids, Terminal terminal) {
    batch.verdicts().forEach(doubts::add);
    if (format == Format.TABLE) {
      batch.verdicts().forEach(summary::add);
    } else if (!batch.verdicts().isEmpty()) {
      if (judged == 0) {
        terminal.print(format.header());
      }
      terminal.print(batch.output());
    }
    judged += batch.verdicts().size();
    if (batch.end() < ids) {
      terminal.progress(() -> "Judging: " + 100L * batch.end() / ids + " %");
    }
  }

  private ExitStatus withoutJobs(JobInput input, Terminal terminal) {
    if (input.failed()) {
      throw new Refusal("No job could be read.");
    }
    terminal.print(format.header());
    terminal.say(
        "The input holds no jobs. sacct lists only your own jobs of today, unless given -a and -S.");
    return ExitStatus.DONE;
  }
}
