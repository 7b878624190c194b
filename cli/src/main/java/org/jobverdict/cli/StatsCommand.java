package org.jobverdict.cli;

import static org.jobverdict.cli.terminal.Figures.count;

import java.util.List;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.summary.Doubts;
import org.jobverdict.cli.summary.StatsPage;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.SafeText;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.MonthlyStats;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the monthly statistics of the jobs in some files. */
@Command(
    name = "stats",
    description = "Sums up the verdicts of each user's month, with no server or database.",
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict stats jobs.psv",
      "  jobverdict stats --by account --format csv --timezone Europe/Berlin dumps/ > months.csv"
    })
final class StatsCommand implements Action {
  @Mixin private final JobFiles files = new JobFiles();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default): the main figures. json or csv: all, one row a line.")
  private Format format = Format.TABLE;

  @Option(
      names = "--by",
      paramLabel = "WHOM",
      description = "A row for each month of each user (default), account or cluster.")
  private Scope scope = Scope.USER;

  @Option(names = "--user", paramLabel = "NAME", description = "Counts only this user's jobs.")
  private @Nullable String user;

  @Mixin private final JudgingOptions options = new JudgingOptions();

  private final Doubts doubts = new Doubts();
  private long read;
  private long ended;
  private long undated;

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadOptions reading = options.readOptions();
    Loaded loaded =
        Loaded.of(() -> files.read(reading, terminal), new RuleSource(options.rules), terminal);
    JobInput input = loaded.input();
    MonthlyStats months = new MonthlyStats(scope, reading.zone());
    Batches.judge(
        input.table(),
        loaded.rules(),
        Format.TABLE,
        batch -> batch.verdicts().forEach(verdict -> take(verdict, months)));
    input.finishReport();
    if (read == 0 && input.failed()) {
      throw new Refusal("No job could be read.");
    }
    List<MonthlyStat> rows = months.all();
    if (format == Format.TABLE) {
      StatsPage.write(rows, scope, reading.zone(), page);
      terminal.print(page.toString());
    } else {
      printRecords(rows, terminal);
    }
    sayWhatIsLeftOut(rows, terminal);
    doubts.warnings().forEach(terminal::say);
    doubts.ruleFailures().forEach(terminal::say);
    return ExitStatus.done(input.failed() || !doubts.ruleFailures().isEmpty());
  }

  private void take(Verdict verdict, MonthlyStats months) {
    JobRecord job = verdict.job();
    read++;
    doubts.add(verdict);
    if (user == null || user.equals(job.user())) {
      months.add(verdict);
      if (job.endedAt() != null) {
        ended++;
      } else if (!job.neverStarted() && !job.unfinished()) {
        undated++;
      }
    }
  }

  private void printRecords(List<MonthlyStat> rows, Terminal terminal) {
    if (format == Format.CSV) {
      terminal.print(MonthlyStat.csvHeader(scope) + "\n");
    }
    for (MonthlyStat month : rows) {
      terminal.print(
          SafeText.lines(format == Format.CSV ? month.row().csv() : month.row().json()) + "\n");
    }
  }

  private void sayWhatIsLeftOut(List<MonthlyStat> rows, Terminal terminal) {
    long nameless =
        ended - rows.stream().mapToLong(row -> row.stat().get(Sum.JOBS).longValue()).sum();
    if (undated > 0) {
      terminal.say(
          "warning: left out "
              + count(undated, "job")
              + " with no end time. Add End to sacct --format.");
    }
    if (nameless > 0) {
      terminal.say(
          "warning: left out "
              + count(nameless, "job")
              + " with no "
              + scope.word()
              + ". Use --by cluster to count every job.");
    }
    if (ended + undated == 0) {
      terminal.say(
          "The input holds no job"
              + (user == null ? "" : " of \"" + user + "\"")
              + " that ran and ended.");
    }
  }
}
