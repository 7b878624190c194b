package org.jobverdict.service.database;

import static org.jobverdict.service.settings.Requirements.require;

import java.nio.file.Path;
import java.util.Map;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.settings.Sections;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/**
 * Where the data is kept.
 *
 * @param databaseUrl null for the embedded server
 * @param dataDir blank for the user's usual place
 */
@Section("jobverdict")
public record DatabaseSettings(
    @Nullable Secret databaseUrl,
    @DefaultValue("") String dataDir,
    @DefaultValue("20") int databaseConnections) {

  public DatabaseSettings {
    require(databaseConnections >= 2, "database-connections must be at least 2");
    require(!dataDir.startsWith("~"), "data-dir must be written out, since only a shell knows ~");
    require(!dataDir.contains("${"), "data-dir names a variable that is not set");
  }

  public static DatabaseSettings of(Environment configuration) {
    return Sections.one(configuration, DatabaseSettings.class);
  }

  /** Null for the embedded server. */
  @Nullable Address external() {
    return databaseUrl == null ? null : Address.parse(databaseUrl.reveal());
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
}
