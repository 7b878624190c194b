package org.jobverdict.cli;

import java.util.List;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Style;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.serve.Doctor;
import org.jobverdict.service.serve.StartFailure;
import org.jobverdict.service.sources.Finding;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Tests the service's sources. Like serve, it has Spring on its class path. */
@Command(
    name = "doctor",
    description = "Tests the database and each source that serve would use, and says what to fix.",
    footer = {
      "",
      "Run it as the service's user, with its configuration and variables. It changes nothing."
    })
final class DoctorCommand implements Action {
  @Mixin private ConfigurationOptions configuration = new ConfigurationOptions();

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    List<Finding> findings;
    try {
      findings = Doctor.examine(configuration.settings());
    } catch (StartFailure e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
    for (Finding finding : findings) {
      String subject = (finding.cluster() + " " + finding.source()).strip();
      page.paragraph(
          finding.ok() ? "ok     " : "FAULT  ",
          subject + ": " + finding.detail(),
          finding.ok() ? Style.of(Outcome.EFFICIENT) : Style.BAD);
      if (finding.fix() != null) {
        page.paragraph("       Fix: ", finding.fix());
      }
    }
    long faults = findings.stream().filter(finding -> !finding.ok()).count();
    page.gap();
    page.paragraph(
        "",
        findings.isEmpty()
            ? "Nothing to test: the settings are valid, but name no source or external database."
                + " --help says where they are read from."
            : Figures.count(findings.size(), "check")
                + ", "
                + Figures.count(faults, "fault")
                + ".");
    terminal.print(page.toString());
    return ExitStatus.done(faults > 0);
  }
}
