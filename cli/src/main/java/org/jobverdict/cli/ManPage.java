package org.jobverdict.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The man page, from the same words as --help. picocli's own generator writes AsciiDoc, which would
 * take a Ruby to convert.
 */
final class ManPage {
  private static final int UNWRAPPED = 500;
  private static final String FILES_AND_VARIABLES =
      """
      .SH ENVIRONMENT
      .TP
      .B JOBVERDICT_URL
      The service that explain, jobs, rules pull and rules push ask.
      .TP
      .B JOBVERDICT_TOKEN, JOBVERDICT_TOKEN_FILE
      A token of that service, or a file that holds one.
      .TP
      .B JOBVERDICT_CONFIG
      The file of settings for serve, doctor, backup and restore.
      .TP
      .B JAVA_HOME, JAVA_OPTS
      The Java runtime to use, 17 or newer, and more flags for it.
      .SH FILES
      .TP
      .I /etc/jobverdict/jobverdict.yaml
      The service's settings, used by whoever can read them.
      .TP
      .I /var/lib/jobverdict
      The service's data.
      .SH SEE ALSO
      The manual, from /usr/share/doc/jobverdict/docs/README.md on.
      .BR sacct (1)
      """;

  private final StringBuilder roff = new StringBuilder();

  private ManPage() {}

  static String of(CommandLine root, String version) {
    ManPage page = new ManPage();
    CommandSpec spec = root.getCommandSpec();
    page.roff.append(".TH JOBVERDICT 1 \"\" \"jobverdict %s\"\n.nh\n.ad l\n".formatted(version));
    page.roff.append(".SH NAME\njobverdict \\- ");
    page.roff.append(escape(String.join(" ", spec.usageMessage().description()))).append('\n');
    page.roff.append(".SH SYNOPSIS\n");
    page.describe(root);
    page.roff.append(".SH COMMANDS\n");
    root.getSubcommands().values().forEach(page::command);
    return page.roff + FILES_AND_VARIABLES;
  }

  private void command(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    if (spec.subcommands().isEmpty()) {
      roff.append(".SS ").append(escape(spec.qualifiedName())).append('\n');
      text(String.join(" ", spec.usageMessage().description()));
      describe(command);
    }
    command.getSubcommands().values().forEach(this::command);
  }

  private void describe(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    spec.usageMessage().abbreviateSynopsis(true).width(UNWRAPPED);
    Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
    roff.append(".PP\n.B ").append(escape(help.synopsis(0).strip())).append('\n');
    for (ArgSpec argument : spec.args()) {
      if (!argument.hidden() && !argument.inherited()) {
        roff.append(".TP\n.B ").append(escape(label(argument))).append('\n');
        text(String.join(" ", argument.description()));
      }
    }
    roff.append(".PP\n.nf\n");
    List.of(help.footerHeading(), help.footer())
        .forEach(
            part -> part.stripTrailing().lines().dropWhile(String::isBlank).forEach(this::text));
    roff.append(".fi\n");
  }

  private static String label(ArgSpec argument) {
    return argument instanceof OptionSpec option
        ? String.join(", ", option.names())
            + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
        : argument.paramLabel();
  }

  /** The empty escape keeps a line that begins with a dot from being a request. */
  private void text(String line) {
    roff.append("\\&").append(escape(line)).append('\n');
  }

  private static String escape(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-").replace("\"", "\\(dq");
  }
}
