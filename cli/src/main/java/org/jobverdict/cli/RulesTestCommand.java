package org.jobverdict.cli;

import java.nio.file.Path;
import java.util.List;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleTestResult;
import org.jobverdict.rules.RuleTests;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Compiles a folder of rules and runs their tests. */
@Command(
    name = "test",
    description = "Compiles the rules in a folder and runs their *.test.yaml files.",
    footerHeading = "%nExample:%n",
    footer = "  jobverdict rules test my-rules")
final class RulesTestCommand implements Action {
  @Parameters(paramLabel = "DIR", description = "The folder; those below it are read too.")
  private Path folder = Path.of("");

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadingOptions.refuseEmpty("DIR", folder.toString());
    RuleSource source = new RuleSource(folder);
    RuleFiles files = source.read();
    List<RuleTestResult> results = RuleTests.run(files, source.compile(files, terminal));
    List<RuleTestResult> failed = results.stream().filter(result -> !result.passed()).toList();
    for (RuleTestResult result : failed) {
      page.command("", source.place(result.file(), result.line()) + ": FAILED " + result.name());
      result.failures().forEach(failure -> page.paragraph("  - ", failure));
    }
    page.gap();
    page.paragraph(
        "",
        Figures.whole(results.size() - failed.size())
            + " passed, "
            + Figures.whole(failed.size())
            + " failed",
        failed.isEmpty() ? Style.GOOD : Style.BAD);
    terminal.print(page.toString());
    if (results.isEmpty()) {
      terminal.say("warning: the rules compile, but " + folder + " holds no *.test.yaml file.");
    }
    return ExitStatus.done(!failed.isEmpty());
  }
}
