package org.jobverdict.cli.terminal;

import java.util.Map;

/**
 * What the process knows about how it was started.
 *
 * @param command how the person called the program, for commands that it suggests
 */
public record Surroundings(
    Map<String, String> variables, boolean outIsTerminal, boolean errIsTerminal, String command) {

  public Surroundings {
    variables = Map.copyOf(variables);
  }

  /** Java cannot find these out for itself, so the launcher tells it. */
  public static Surroundings ofThisProcess() {
    return new Surroundings(
        System.getenv(),
        Boolean.getBoolean("jobverdict.terminal.out"),
        Boolean.getBoolean("jobverdict.terminal.err"),
        System.getProperty("jobverdict.command", "jobverdict"));
  }

  /** Whether results get colour unless a flag says otherwise. */
  public boolean wantsColor() {
    return outIsTerminal && !dumb() && variables.getOrDefault("NO_COLOR", "").isEmpty();
  }

  boolean showsProgress() {
    return errIsTerminal && !dumb();
  }

  private boolean dumb() {
    return "dumb".equals(variables.get("TERM"));
  }
}
