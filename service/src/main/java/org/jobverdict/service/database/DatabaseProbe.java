package org.jobverdict.service.database;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jobverdict.service.settings.SettingException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** Tries the configured database, and changes nothing in it. */
public final class DatabaseProbe {
  private DatabaseProbe() {}

  /**
   * The address that answered, without the password; null if the database is the embedded one.
   *
   * @throws UnusableDatabaseException if it cannot be reached
   */
  public static @Nullable String reach(Environment configuration) {
    DatabaseSettings settings = DatabaseSettings.of(configuration);
    Address address = settings.external();
    if (address == null) {
      requireWritable(settings.folder(System.getenv()));
      return null;
    }
    Migrations.requireReachable(address);
    return address.toString();
  }

  private static void requireWritable(Path dataDir) {
    Path existing = dataDir;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new SettingException(
          "jobverdict.data-dir", existing + " is not a folder that this user can write to");
    }
  }
}
