package org.jobverdict.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.text.Spelling;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, and hands over to the command that they name. */
@Command(
    name = "jobverdict",
    description = "Tells which jobs wasted a cluster, why, and what to change.",
    subcommands = {
      EvaluateCommand.class,
      ExplainCommand.class,
      JobsCommand.class,
      StatsCommand.class,
      ReportCommand.class,
      RulesCommand.class,
      ServeCommand.class,
      DoctorCommand.class,
      BackupCommand.class,
      RestoreCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict evaluate jobs.psv",
      "  jobverdict explain 4711 jobs.psv",
      "  jobverdict rules init my-rules",
      "",
      "Exit status: 0 done, 1 some records or rule tests failed, 2 nothing could be done."
    })
final class JobverdictCommand {
  private static final int HELP_WIDTH = 100;

  private enum Color {
    AUTO,
    ALWAYS,
    NEVER
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows the version.")
  boolean version;

  @Option(
      names = "--color",
      paramLabel = "WHEN",
      scope = ScopeType.INHERIT,
      description = "auto (on a terminal, unless NO_COLOR is set), always or never.")
  private Color color = Color.AUTO;

  static ExitStatus execute(String[] args, Terminal terminal) {
    JobverdictCommand root = new JobverdictCommand();
    List<CommandLine> path = parse(root, args);
    CommandLine last = path.get(path.size() - 1);
    boolean colored =
        root.color == Color.AUTO
            ? terminal.surroundings().wantsColor()
            : root.color == Color.ALWAYS;
    if (path.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
      terminal.print(last.getUsageMessage(colored ? Ansi.ON : Ansi.OFF));
      return ExitStatus.DONE;
    }
    if (path.stream().anyMatch(CommandLine::isVersionHelpRequested)) {
      terminal.print("jobverdict " + version() + "\n");
      return ExitStatus.DONE;
    }
    if (last.getCommandSpec().userObject() instanceof Action action) {
      return action.run(terminal, new Page(colored));
    }
    throw new Refusal(last.getUsageMessage(Ansi.OFF).lines().toList());
  }

  private static List<CommandLine> parse(JobverdictCommand root, String[] args) {
    try {
      return new CommandLine(root)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setOverwrittenOptionsAllowed(true)
          .setUsageHelpWidth(HELP_WIDTH)
          .setSeparator("=")
          .parseArgs(args)
          .asCommandLineList();
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      throw new Refusal(List.of(complaint(e), "See: " + command + " --help"));
    }
  }

  private static String complaint(ParameterException failure) {
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      CommandLine command = failure.getCommandLine();
      String word = unmatched.getUnmatched().get(0);
      List<String> known = new ArrayList<>(command.getSubcommands().keySet());
      String noun = known.isEmpty() ? "argument" : "command";
      known.addAll(command.getCommandSpec().optionsMap().keySet());
      return "Unknown "
          + (word.startsWith("-") ? "option" : noun)
          + " \""
          + word
          + "\"."
          + Spelling.suggestion(word, known);
    }
    return String.valueOf(failure.getMessage());
  }

  static String version() {
    try (InputStream in = JobverdictCommand.class.getResourceAsStream("version.properties")) {
      Properties properties = new Properties();
      properties.load(Objects.requireNonNull(in));
      return properties.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
