package org.jobverdict.service.database;

import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where the data is kept.
 *
 * @param databaseUrl blank for the embedded server
 * @param dataDir blank for the user's usual place
 */
@ConfigurationProperties("jobverdict")
record DatabaseSettings(
    @DefaultValue("") String databaseUrl,
    @DefaultValue("") String dataDir,
    @DefaultValue("20") int databaseConnections) {

  DatabaseSettings {
    if (databaseConnections < 2) {
      throw new IllegalArgumentException("database-connections must be at least 2");
    }
  }

  Path folder(Map<String, String> variables) {
    if (!dataDir.isEmpty()) {
      return Path.of(dataDir).toAbsolutePath();
    }
    Path xdg = Path.of(variables.getOrDefault("XDG_DATA_HOME", ""));
    Path home = Path.of(variables.getOrDefault("HOME", System.getProperty("user.home")));
    return (xdg.isAbsolute() ? xdg : home.resolve(".local/share").toAbsolutePath())
        .resolve("jobverdict");
  }

  @Override
  public String toString() {
    return "DatabaseSettings[dataDir=" + dataDir + "]";
  }
}
