package org.jobverdict.service.database;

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
    Address address = DatabaseSettings.of(configuration).external();
    if (address == null) {
      return null;
    }
    Migrations.requireReachable(address);
    return address.toString();
  }
}
