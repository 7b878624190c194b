package org.jobverdict.cli;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jobverdict.cli.explain.RunLine;
import org.jobverdict.cli.explain.RunList;
import org.jobverdict.cli.input.Sacct;
import org.jobverdict.cli.remote.RemoteJobs;
import org.jobverdict.cli.summary.Doubts;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Lists one user's recent verdicts. */
@Command(
    name = "jobs",
    description = "Lists your recent jobs with their verdicts, from the site's service or sacct.",
    abbreviateSynopsis = true,
    modelTransformer = JobsCommand.WithoutFileFlags.class,
    footerHeading = "%nExamples:%n",
    footer = {"  jobverdict jobs", "  jobverdict jobs --user u1 --from 2026-03-01"})
final class JobsCommand implements Action {
  private static final Duration RECENT = Duration.ofDays(7);

  @Option(names = "--user", paramLabel = "NAME", description = "Whose jobs. Default: your own.")
  private @Nullable String user;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "A month, a date or a time, such as 2026-03-01. Default: 7 days ago.")
  private @Nullable String from;

  @Mixin private final ServiceOptions source = new ServiceOptions();
  @Mixin private final JudgingOptions options = new JudgingOptions();

  private final Clock clock = Clock.systemUTC();

  /** It reads no file, so its help leaves out the flags for those. They are still accepted. */
  static final class WithoutFileFlags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      for (String flag : List.of("--columns", "--delimiter", "--date-order")) {
        OptionSpec option = command.findOption(flag);
        command.remove(option).addOption(option.toBuilder().hidden(true).build());
      }
      return command;
    }
  }

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadOptions reading = options.readOptions();
    ReadingOptions.refuseEmpty("--user", user);
    Instant since =
        Objects.requireNonNullElse(
            ReadingOptions.time("--from", from, reading.zone(), false),
            clock.instant().minus(RECENT));
    RemoteJobs service = source.service(terminal.surroundings(), options, false);
    String owner =
        Objects.requireNonNullElse(
            user == null && service != null ? service.user() : user,
            System.getProperty("user.name"));
    List<RunLine> runs = new ArrayList<>();
    boolean failed = false;
    if (service == null) {
      failed = judgeHere(terminal, owner, Duration.between(since, clock.instant()), runs);
    } else {
      runs.addAll(service.ofUser(owner, since));
    }
    runs.sort(RunLine.OLDEST_FIRST.thenComparing(RunLine.BY_ID).reversed());
    String period = " of " + owner + " since " + RunList.time(since, reading.zone());
    if (runs.isEmpty()) {
      page.paragraph("", "No jobs" + period + " that you may see.");
    } else {
      page.heading(Figures.count(runs.size(), "job") + period + ", newest first");
      page.table(RunList.named(runs, reading.zone()));
      RunLine example =
          runs.stream().filter(run -> run.conclusion() != null).findFirst().orElse(runs.get(0));
      page.command(
          "  To see one:  ", options.explainCommand(terminal, example.id(), List.of(), source.url));
    }
    terminal.print(page.toString());
    return ExitStatus.done(failed);
  }

  /** Adds to the runs, and tells whether a record or a rule failed. */
  private boolean judgeHere(Terminal terminal, String owner, Duration past, List<RunLine> runs) {
    Loaded loaded =
        Loaded.of(
            () -> new Sacct(terminal, options.readOptions()).readUser(owner, past),
            new RuleSource(options.rules),
            terminal);
    loaded.input().finishReport();
    JobTable table = loaded.input().table();
    Doubts doubts = new Doubts();
    for (int index = 0; index < table.size(); index++) {
      for (JobRecord job : table.runs(index)) {
        Verdict verdict = loaded.rules().judge(job);
        doubts.add(verdict);
        runs.add(RunLine.of(verdict));
      }
    }
    doubts.ruleFailures().forEach(terminal::say);
    return loaded.input().failed() || !doubts.ruleFailures().isEmpty();
  }
}
