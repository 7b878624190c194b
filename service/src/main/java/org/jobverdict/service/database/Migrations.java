package org.jobverdict.service.database;

import java.net.UnknownHostException;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/** Brings the tables up to this release. */
final class Migrations {
  private Migrations() {}

  static void requireReachable(Address address) {
    try {
      address.jdbc(10).getConnection().close();
    } catch (SQLException e) {
      throw new UnusableDatabaseException(
          "The database at %s cannot be used (%s); check JOBVERDICT_DATABASE_URL."
              .formatted(address, firstSentence(e)),
          e);
    }
  }

  static void apply(Address address) {
    requireReachable(address);
    try {
      Flyway flyway = Flyway.configure().dataSource(address.jdbc(0)).load();
      for (MigrationInfo migration : flyway.info().applied()) {
        if (migration.getState() == MigrationState.FUTURE_SUCCESS) {
          throw new UnusableDatabaseException(
              "The database was last used by a newer release of jobverdict; run that release, or"
                  + " restore a backup from before it.");
        }
      }
      flyway.migrate();
    } catch (FlywayException e) {
      throw new UnusableDatabaseException(
          "The tables at %s cannot be set up (%s); jobverdict needs a database of its own."
              .formatted(address, firstSentence(e.getCause() == null ? e : e.getCause())),
          e);
    }
  }

  private static String firstSentence(Throwable failure) {
    return failure.getCause() instanceof UnknownHostException
        ? "the host is unknown"
        : String.valueOf(failure.getMessage()).strip().split("\\.?\\R|\\. |\\.$", 2)[0];
  }
}
