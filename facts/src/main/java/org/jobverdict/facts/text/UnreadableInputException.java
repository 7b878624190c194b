package org.jobverdict.facts.text;

/** An input is no job file. The message is one sentence, and leaves naming it to the caller. */
public final class UnreadableInputException extends Exception {
  public UnreadableInputException(String message) {
    super(message);
  }

  /** Says what was found, and what was expected. */
  public static UnreadableInputException found(String what) {
    return new UnreadableInputException(
        what
            + "; expected the output of sacct with a JobID column, sacct --json, or JSON Lines of jobs.");
  }
}
