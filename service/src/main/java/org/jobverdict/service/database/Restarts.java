package org.jobverdict.service.database;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.MapPropertySource;
import org.springframework.stereotype.Component;

/**
 * Stops the service for a restore, and starts it again in the same process. So no cache and no
 * half-done work outlives the data that it came from, and no feature need know of restores.
 */
@Component
final class Restarts implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Restarts.class);
  private static final int PATIENCE_SECONDS = 4;

  private final Database database;
  private final CountDownLatch closing = new CountDownLatch(1);

  Restarts(Database database) {
    this.database = database;
  }

  @EventListener
  void watch(ApplicationReadyEvent ready) {
    Thread thread =
        new Thread(
            () -> {
              if (awaitRestore()) {
                restart(ready);
              }
            },
            "restore-watch");
    thread.setDaemon(true);
    thread.start();
  }

  /** False if the service is stopped first. An instance that was cut off sees a past one too. */
  private boolean awaitRestore() {
    do {
      try (Connection connection = database.address().jdbc(PATIENCE_SECONDS).getConnection()) {
        RestoreLock.announce(connection);
        while (pause()) {
          if (RestoreLock.generation(connection) != database.generation()) {
            return true;
          }
        }
      } catch (SQLException e) {
        LOG.debug("Restores cannot be watched for while the database is away", e);
      }
    } while (pause());
    return false;
  }

  /** Whether the service still runs after it. */
  private boolean pause() {
    try {
      return !closing.await(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** The new {@link Database} waits for the restore to end. */
  private void restart(ApplicationReadyEvent ready) {
    LOG.info("The database is being restored, so the service stops and will then start again.");
    SpringApplication application = ready.getSpringApplication();
    String port = ready.getApplicationContext().getEnvironment().getProperty("local.server.port");
    EmbeddedServer embedded = database.handOver();
    application.addInitializers(next -> inherit(next, port, embedded));
    try {
      ready.getApplicationContext().close();
      application.run(ready.getArgs());
      LOG.info("The service is ready again.");
    } catch (RuntimeException e) {
      LOG.error("The service could not start again after the restore", e);
      stop(embedded);
      System.exit(2);
    }
  }

  private static void inherit(
      ConfigurableApplicationContext next,
      @Nullable String port,
      @Nullable EmbeddedServer embedded) {
    if (port != null) {
      next.getEnvironment()
          .getPropertySources()
          .addFirst(new MapPropertySource("restart", Map.of("server.port", port)));
    }
    // Each restart adds an initializer to those of the earlier ones.
    if (embedded != null && !next.getBeanFactory().containsSingleton("embeddedServer")) {
      next.getBeanFactory().registerSingleton("embeddedServer", embedded);
    }
  }

  private static void stop(@Nullable EmbeddedServer embedded) {
    try {
      if (embedded != null) {
        embedded.close();
      }
    } catch (IOException e) {
      LOG.debug("The data folder could not be unlocked", e);
    }
  }

  @Override
  public void close() {
    closing.countDown();
  }
}
