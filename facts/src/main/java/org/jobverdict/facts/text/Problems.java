package org.jobverdict.facts.text;

import java.util.function.Consumer;
import org.jobverdict.facts.text.ReadProblem.Severity;

/** Where the reader of one input reports its problems. */
public record Problems(String source, Consumer<ReadProblem> listener) {

  public void error(long line, String message) {
    listener.accept(new ReadProblem(source, line, Severity.ERROR, message));
  }

  public void warning(long line, String message) {
    listener.accept(new ReadProblem(source, line, Severity.WARNING, message));
  }
}
