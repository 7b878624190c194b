package org.jobverdict.cli;

import picocli.CommandLine.Command;

/** Groups the commands for working on rules. */
@Command(
    name = "rules",
    description = "Writes out the built-in rules, tests your own, and syncs a service's.",
    subcommands = {
      RulesInitCommand.class,
      RulesTestCommand.class,
      RulesPullCommand.class,
      RulesPushCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict rules init my-rules",
      "  jobverdict rules test my-rules",
      "  jobverdict evaluate --rules my-rules jobs.psv",
      "  jobverdict rules pull my-rules --url http://localhost:8080"
    })
final class RulesCommand {}
