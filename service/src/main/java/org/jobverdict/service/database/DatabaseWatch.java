package org.jobverdict.service.database;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Asks the database twice a second, on a connection of its own, whether it is there. This tells a
 * frozen server from a slow query or a busy pool, which a time limit on requests could not.
 */
@Component
public final class DatabaseWatch implements ReactiveHealthIndicator, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseWatch.class);
  private static final int PATIENCE_SECONDS = 4;

  private final DataSource source;
  private final SilentInstances silent = new SilentInstances();
  private final Thread thread = new Thread(this::watch, "database-watch");
  private @Nullable Connection connection;

  /** Is complete for as long as the database is away, and is then replaced. */
  private volatile Sinks.Empty<Void> outage = Sinks.empty();

  private volatile boolean up = true;
  private long nextTelling = System.nanoTime();

  DatabaseWatch(Database database, MeterRegistry meters) {
    source = database.address().jdbc(PATIENCE_SECONDS);
    Gauge.builder("jobverdict.database.up", () -> up ? 1 : 0)
        .description("1 while the database answers")
        .register(meters);
    thread.setDaemon(true);
    thread.start();
  }

  /** Fails the work with an outage, and cancels it, as soon as the database is known to be away. */
  public <T> Mono<T> guard(Mono<T> work) {
    Mono<T> away = Mono.error(Outages::away);
    return Mono.defer(
        () ->
            Mono.firstWithSignal(
                outage.asMono().then(away), work.doOnError(Outages::isOutage, this::tell)));
  }

  /** A database with a full disk, say, still answers the watch, so its refusals are logged too. */
  private synchronized void tell(Throwable failure) {
    if (up && System.nanoTime() - nextTelling >= 0) {
      nextTelling = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
      LOG.warn(
          "A request got 503: {}", NestedExceptionUtils.getMostSpecificCause(failure).toString());
    }
  }

  @Override
  public Mono<Health> health() {
    return Mono.fromSupplier(() -> (up ? Health.up() : Health.down()).build());
  }

  private void watch() {
    try {
      while (true) {
        check();
        if (connection != null) {
          silent.endTransactions(connection);
        }
        Thread.sleep(500);
      }
    } catch (InterruptedException closing) {
      disconnect();
    }
  }

  private void check() {
    boolean reused = connection != null;
    try {
      if (connection == null) {
        connection = source.getConnection();
      }
      try (Statement statement = connection.createStatement()) {
        statement.execute("select 1");
      }
      if (!up) {
        outage = Sinks.empty();
        up = true;
        LOG.info("The database is back.");
      }
    } catch (SQLException | RuntimeException e) {
      disconnect();
      if (reused && !(e.getCause() instanceof SocketTimeoutException)) {
        // One closed connection does not make an outage.
        check();
      } else if (up && !thread.isInterrupted()) {
        up = false;
        LOG.warn("The database is away, so requests get 503: {}", e.getMessage());
        outage.tryEmitEmpty();
      }
    }
  }

  private void disconnect() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      LOG.debug("A broken connection could not be closed", e);
    }
    connection = null;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
