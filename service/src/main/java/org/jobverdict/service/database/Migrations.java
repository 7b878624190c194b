package org.jobverdict.service.database;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Brings the tables up to this release. */
public final class Migrations {
  /** Flyway's own table. */
  public static final String HISTORY = "flyway_schema_history";

  private final DataSource source;

  private Migrations(DataSource source) {
    this.source = source;
  }

  /** Works within the connection's transaction, which is left for the caller to end. */
  public static Migrations within(Connection connection) {
    Set<String> ignored = Set.of("commit", "rollback", "setAutoCommit", "close");
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          try {
            return ignored.contains(method.getName()) ? null : method.invoke(connection, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    Connection borrowed =
        (Connection)
            Proxy.newProxyInstance(
                Migrations.class.getClassLoader(), new Class<?>[] {Connection.class}, handler);
    return new Migrations(
        new PGSimpleDataSource() {
          @Override
          public Connection getConnection() {
            return borrowed;
          }
        });
  }

  /**
   * The version of the tables; null if there are none.
   *
   * @throws UnusableDatabaseException if a newer release has used them
   */
  public @Nullable String version() {
    MigrationInfoService info = flyway("latest").info();
    if (Stream.of(info.applied()).anyMatch(migration -> !migration.getState().isResolved())) {
      throw new UnusableDatabaseException(
          "The database was last used by a newer release of jobverdict; run that release, or"
              + " restore a backup from before it into a new database.");
    }
    MigrationInfo current = info.current();
    return current == null ? null : current.getVersion().getVersion();
  }

  /** Whether this release can make the tables of that version. */
  public boolean knows(String version) {
    return Stream.of(flyway("latest").info().all())
        .filter(migration -> migration.getState().isResolved())
        .anyMatch(migration -> migration.getVersion().getVersion().equals(version));
  }

  /** Drops everything in the schema, and makes the tables of a version that this release knows. */
  public void startAfresh(String version) {
    Flyway flyway = flyway(version);
    flyway.clean();
    flyway.migrate();
  }

  /** Applies the migrations that are still due. */
  public void finish() {
    flyway("latest").migrate();
  }

  private Flyway flyway(String target) {
    return Flyway.configure().dataSource(source).target(target).cleanDisabled(false).load();
  }

  static void requireReachable(Address address) {
    try {
      address.jdbc(10).getConnection().close();
    } catch (SQLException e) {
      throw unreachable(address, e);
    }
  }

  static UnusableDatabaseException unreachable(Address address, SQLException failure) {
    return new UnusableDatabaseException(
        "The database at %s cannot be used (%s); check JOBVERDICT_DATABASE_URL or jobverdict.database-url."
            .formatted(address, firstSentence(failure)),
        failure);
  }

  static void apply(Address address) {
    try {
      Migrations migrations = new Migrations(address.jdbc(0));
      migrations.version();
      migrations.finish();
    } catch (FlywayException e) {
      throw new UnusableDatabaseException(
          "The tables at %s cannot be set up (%s); jobverdict needs a database of its own."
              .formatted(address, firstSentence(e.getCause() == null ? e : e.getCause())),
          e);
    }
  }

  /** Leaves out the lines that follow, in which PostgreSQL quotes rows. */
  public static String firstSentence(Throwable failure) {
    return failure.getCause() instanceof UnknownHostException
        ? "the host is unknown"
        : String.valueOf(failure.getMessage()).strip().split("\\.?\\R|\\. |\\.$", 2)[0];
  }
}
