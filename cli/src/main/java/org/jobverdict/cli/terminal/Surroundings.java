package org.jobverdict.cli.terminal;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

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

  /** The program of that name on the PATH. */
  public Optional<Path> program(String name) {
    for (String folder : variables.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      File program = new File(folder, name);
      if (!folder.isEmpty() && program.isFile() && program.canExecute()) {
        return Optional.of(program.toPath());
      }
    }
    return Optional.empty();
  }

  boolean showsProgress() {
    return errIsTerminal && !dumb();
  }

  private boolean dumb() {
    return "dumb".equals(variables.get("TERM"));
  }
}
