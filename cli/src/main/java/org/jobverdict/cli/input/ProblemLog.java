package org.jobverdict.cli.input;

import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.ReadProblem.Severity;

/** Prints the first problems of each severity, and counts the rest. Thread-safe. */
final class ProblemLog {
  private static final int MOST_PRINTED = 20;

  private final Terminal terminal;
  private long errors;
  private long warnings;

  ProblemLog(Terminal terminal) {
    this.terminal = terminal;
  }

  synchronized void report(ReadProblem problem) {
    boolean error = problem.severity() == Severity.ERROR;
    long number = error ? ++errors : ++warnings;
    if (number <= MOST_PRINTED) {
      terminal.say((error ? "" : "warning: ") + problem);
    }
  }

  void error(String source, String message) {
    report(new ReadProblem(source, 0, Severity.ERROR, message));
  }

  void warning(String source, String message) {
    report(new ReadProblem(source, 0, Severity.WARNING, message));
  }

  synchronized boolean anyError() {
    return errors > 0;
  }

  synchronized void finish() {
    if (errors > MOST_PRINTED) {
      terminal.say("… and " + Figures.count(errors - MOST_PRINTED, "more error") + ".");
    }
    if (warnings > MOST_PRINTED) {
      terminal.say("… and " + Figures.count(warnings - MOST_PRINTED, "more warning") + ".");
    }
  }
}
