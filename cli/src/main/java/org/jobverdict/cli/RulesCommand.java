package org.jobverdict.cli;

import picocli.CommandLine.Command;

/** Groups the commands for working on rules. */
@Command(
    name = "rules",
    description = "Writes out the built-in rules, and tests your own.",
    subcommands = {RulesInitCommand.class, RulesTestCommand.class},
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict rules init my-rules",
      "  jobverdict rules test my-rules",
      "  jobverdict evaluate --rules my-rules jobs.psv"
    })
final class RulesCommand {}
