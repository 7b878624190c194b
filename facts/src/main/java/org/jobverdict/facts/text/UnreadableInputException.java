package org.jobverdict.facts.text;

/** An input is no job file. The message is one sentence, and leaves naming it to the caller. */
public final class UnreadableInputException extends Exception {
  private final boolean aboutJobs;

  /** For an input that seems to hold jobs, but cannot be read as it is. */
  public UnreadableInputException(String message) {
    this(message, true);
  }

  private UnreadableInputException(String message, boolean aboutJobs) {
    super(message);
    this.aboutJobs = aboutJobs;
  }

  /** Whether jobs are probably lost by skipping the input. */
  public boolean aboutJobs() {
    return aboutJobs;
  }

  /** Says what was found, and what was expected. */
  public static UnreadableInputException found(String what) {
    return new UnreadableInputException(
        what
            + "; expected the output of sacct with a JobID column, sacct --json,"
            + " an SWF or Maui trace, a ClusterCockpit archive, or JSON Lines of jobs.",
        false);
  }
}
