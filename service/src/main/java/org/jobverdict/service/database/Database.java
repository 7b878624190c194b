package org.jobverdict.service.database;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** A migrated database. Every pool depends on this bean, so Spring closes it after them all. */
@Component
final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  private final Address address;
  private final long generation;
  private final Instance instance = Instance.create();
  private @Nullable EmbeddedServer embedded;

  /** A server is inherited only from the service that ran in this process before a restore. */
  Database(DatabaseSettings settings, ObjectProvider<EmbeddedServer> inherited)
      throws IOException, InterruptedException {
    Address external = settings.external();
    if (external == null) {
      EmbeddedServer server = inherited.getIfAvailable();
      embedded =
          server != null
              ? server
              : EmbeddedServer.start(
                  settings.folder(System.getenv()), settings.databaseConnections());
      address = embedded.address();
    } else {
      address = external;
    }
    try {
      generation = migrate(address);
    } catch (RuntimeException | InterruptedException e) {
      close();
      throw e;
    }
  }

  private static long migrate(Address address) throws InterruptedException {
    try (Connection connection = address.jdbc(10).getConnection()) {
      for (int tries = 0; !RestoreLock.share(connection); tries++) {
        if (tries == 0) {
          LOG.info("Waiting for a restore of the database to end.");
        }
        Thread.sleep(200);
      }
      Migrations.apply(address);
      return RestoreLock.generation(connection);
    } catch (SQLException e) {
      throw Migrations.unreachable(address, e);
    }
  }

  Address address() {
    return address.usedBy(instance);
  }

  Instance instance() {
    return instance;
  }

  /** The {@link RestoreLock#generation} of the tables that this instance started on. */
  long generation() {
    return generation;
  }

  /** The embedded server, if any, which from now on is the caller's to stop. */
  synchronized @Nullable EmbeddedServer handOver() {
    EmbeddedServer running = embedded;
    embedded = null;
    return running;
  }

  @Override
  public void close() throws IOException {
    EmbeddedServer running = handOver();
    if (running != null) {
      running.close();
    }
  }
}
