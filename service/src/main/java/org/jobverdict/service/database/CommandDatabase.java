package org.jobverdict.service.database;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/**
 * The database that the service would use, as a command reaches it: nothing is migrated, and an
 * embedded server that no service is running is started for the time.
 */
public final class CommandDatabase implements AutoCloseable {
  private final String place;
  private final Address address;
  private final @Nullable EmbeddedServer started;
  private final Thread stopAtSignal = new Thread(this::stop);

  private CommandDatabase(String place, Address address, @Nullable EmbeddedServer started) {
    this.place = place;
    this.address = address;
    this.started = started;
    Runtime.getRuntime().addShutdownHook(stopAtSignal);
  }

  /**
   * Finds it by the service's settings.
   *
   * @param mayCreate whether a data directory without a database is given one
   * @throws UnusableDatabaseException if it cannot be reached
   */
  public static CommandDatabase open(Environment configuration, boolean mayCreate)
      throws InterruptedException {
    DatabaseSettings settings = DatabaseSettings.of(configuration);
    Address external = settings.external();
    if (external != null) {
      return new CommandDatabase("at " + external, external, null);
    }
    Path dataDir = settings.folder(System.getenv());
    Address running = EmbeddedServer.find(dataDir, mayCreate);
    if (running != null) {
      return new CommandDatabase("in " + dataDir, running, null);
    }
    EmbeddedServer server = EmbeddedServer.start(dataDir, settings.databaseConnections());
    return new CommandDatabase("in " + dataDir, server.address(), server);
  }

  /** What follows "the database" in a sentence: its address, or its directory. */
  public String place() {
    return place;
  }

  /** A session without the time limits that a site may have set for requests. */
  public Connection connect() {
    try {
      Connection connection = address.jdbc(0).getConnection();
      try (Statement statement = connection.createStatement()) {
        statement.execute(
            """
            select set_config(name, '0', false) from pg_settings
            where name in ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout');
            set timezone = 'UTC'; set intervalstyle = 'postgres'; set extra_float_digits = 3; set row_security = off
            """);
      }
      return connection;
    } catch (SQLException e) {
      throw Migrations.unreachable(address, e);
    }
  }

  private void stop() {
    try {
      if (started != null) {
        started.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(stopAtSignal);
    } catch (IllegalStateException signalled) {
      // The hook is running already.
    }
  }
}
