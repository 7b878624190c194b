package org.jobverdict.facts.job;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a job was started. */
public enum LaunchMode {
  BATCH,
  /** By salloc or a bare srun. */
  INTERACTIVE;

  private static final Pattern COMMAND = Pattern.compile("(?:\\S*/)?(sbatch|salloc|srun)(?:\\s|$)");

  private final String word = name().toLowerCase(Locale.ROOT);

  /** The spelling in rules and JSON. */
  public String word() {
    return word;
  }

  /** What a submit line shows, or null where it starts with none of Slurm's commands. */
  public static @Nullable LaunchMode ofCommandLine(@Nullable String commandLine) {
    if (commandLine == null) {
      return null;
    }
    if (commandLine.startsWith("sbatch ")) {
      return BATCH;
    }
    Matcher command = COMMAND.matcher(commandLine);
    if (!command.lookingAt()) {
      return null;
    }
    return command.group(1).equals("sbatch") ? BATCH : INTERACTIVE;
  }
}
