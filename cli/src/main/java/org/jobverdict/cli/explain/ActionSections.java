package org.jobverdict.cli.explain;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Table;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.ExplainedAction.JudgedWindow;
import org.jobverdict.rules.verdict.ExplainedAction.OwnersMail;
import org.jobverdict.rules.verdict.ExplainedAction.WindowMetric;
import org.jspecify.annotations.Nullable;

/** Answers "why was my job killed?": each step of a policy, with its measurements and its mail. */
record ActionSections(List<ExplainedAction> actions, Page page, ZoneId zone) {
  private static final String WARNING = "warning";
  private static final String CANCELLATION = "cancellation";

  /** For the headline: the whole run may look efficient although its last stretch was idle. */
  void summary() {
    List<ExplainedAction> warnings = ofKind(WARNING);
    String count = Figures.count(warnings.size(), WARNING);
    List<ExplainedAction> cancellations = ofKind(CANCELLATION);
    if (!cancellations.isEmpty()) {
      ExplainedAction last = cancellations.get(0);
      page.paragraph(
          "  ",
          "The policy %s cancelled it at %s, after %s; see below."
              .formatted(last.policy(), time(last.time()), count));
    } else if (!warnings.isEmpty()) {
      page.paragraph("  ", "It has had " + count + "; see below.");
    }
  }

  void write() {
    for (ExplainedAction action : actions) {
      page.heading(action.heading() + " at " + time(action.time()));
      page.paragraph("  ", action.detail());
      if (action.kind().equals(WARNING) || action.kind().equals(CANCELLATION)) {
        grounds(action);
      }
    }
  }

  private List<ExplainedAction> ofKind(String kind) {
    return actions.stream().filter(action -> action.kind().equals(kind)).toList();
  }

  private void grounds(ExplainedAction action) {
    field("Policy", action.policy() + ", version " + action.policyVersion());
    if (action.cancelAfter() != null) {
      field("Deadline", time(action.cancelAfter()));
    }
    JudgedWindow window = action.window();
    if (window != null) {
      if (window.title() != null) {
        field("Problem", window.title() + " (" + action.conclusion() + ")");
      }
      field(
          "Window",
          "%s to %s, judged by version %s of the rules"
              .formatted(time(window.from()), time(window.to()), window.ruleSet()));
      metrics(window.metrics());
    }
    if (action.mail() != null) {
      mail(action.mail());
    }
  }

  private void metrics(List<WindowMetric> metrics) {
    Table table = new Table().text("Metric").numbers("Mean", "Peak", "Covered").text("Source");
    for (WindowMetric metric : metrics) {
      table.row(
          metric.name(),
          (metric.atMost() ? "at most " : "") + SeriesSection.figure(metric.avg()),
          metric.max() == null ? "" : SeriesSection.figure(metric.max()),
          Figures.percent(100 * metric.coverage()),
          metric.source() + (metric.usable() ? "" : ", not used"));
    }
    if (!metrics.isEmpty()) {
      page.table(table);
    }
  }

  private void mail(OwnersMail mail) {
    field(
        "Mail",
        mail.accepted() == null
            ? "not accepted by the mail server (" + mail.state() + ")"
            : "accepted by the mail server at " + time(mail.accepted()));
    if (mail.subject() != null) {
      field("Subject", mail.subject());
    }
    if (mail.text() != null) {
      // Not wrapped, since every line must keep the mark that sets it off from this page's words.
      mail.text()
          .strip()
          .lines()
          .forEach(line -> page.command("  |", line.isEmpty() ? "" : " " + line));
    }
  }

  private void field(String label, String value) {
    page.paragraph(UseSection.lead(label), value);
  }

  private String time(@Nullable Instant time) {
    return RunList.time(time, zone);
  }
}
