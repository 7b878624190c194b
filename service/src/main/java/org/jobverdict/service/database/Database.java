package org.jobverdict.service.database;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A migrated database. Every pool depends on this bean, so Spring closes it after them all. */
@Component
final class Database implements AutoCloseable {
  private final @Nullable EmbeddedServer embedded;
  private final Address address;
  private final Instance instance = Instance.create();

  Database(DatabaseSettings settings) throws IOException, InterruptedException {
    Address external = settings.external();
    embedded =
        external == null
            ? EmbeddedServer.start(settings.folder(System.getenv()), settings.databaseConnections())
            : null;
    address = embedded == null ? requireNonNull(external) : embedded.address();
    try {
      Migrations.apply(address);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  Address address() {
    return address.usedBy(instance);
  }

  Instance instance() {
    return instance;
  }

  @Override
  public void close() throws IOException {
    if (embedded != null) {
      embedded.close();
    }
  }
}
