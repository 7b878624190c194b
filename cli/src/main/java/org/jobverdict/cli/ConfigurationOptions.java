package org.jobverdict.cli;

import java.util.HashMap;
import java.util.Map;
import org.jobverdict.cli.terminal.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the service's settings and data are. */
final class ConfigurationOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The settings, in YAML. Default: JOBVERDICT_CONFIG; once installed,"
              + " /etc/jobverdict/jobverdict.yaml if you can read it; or jobverdict.yaml in this directory.")
  private @Nullable String file;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "Holds the embedded database.%nDefault: $XDG_DATA_HOME/jobverdict, or ~/.local/share/jobverdict.")
  private @Nullable String dataDir;

  /** Only the flags that were given, so that the configuration decides the rest. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    if (file != null) {
      settings.put("jobverdict.config", filled("--config", file));
    }
    if (dataDir != null) {
      settings.put("jobverdict.data-dir", filled("--data-dir", dataDir));
    }
    return settings;
  }

  static String filled(String flag, String value) {
    if (value.isBlank()) {
      throw new Refusal(flag + " cannot be empty.");
    }
    return value;
  }
}
