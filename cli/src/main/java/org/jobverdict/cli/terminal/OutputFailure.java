package org.jobverdict.cli.terminal;

import java.io.IOException;
import java.util.Locale;

/** Standard output takes no more. */
public final class OutputFailure extends RuntimeException {
  OutputFailure(IOException cause) {
    super(Refusal.cause(cause), cause);
  }

  /** Whether the reader had seen enough, as {@code head} has; that is nobody's fault. */
  public boolean closedPipe() {
    String message = String.valueOf(getMessage()).toLowerCase(Locale.ROOT);
    return message.contains("pipe") || message.contains("connection reset");
  }
}
