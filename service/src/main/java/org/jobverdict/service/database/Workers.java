package org.jobverdict.service.database;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import javax.sql.DataSource;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Runs a db-scheduler while the service does, and takes over the tasks of dead instances. */
public final class Workers implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

  // A run counts as dead after four missed beats, and is looked for every second beat.
  private static final int MISSED_BEATS = 4;
  private static final Duration HEARTBEAT = Instance.SILENCE.dividedBy(MISSED_BEATS);

  /** An outage while a task is being picked ends the thread, and would bypass the log's filter. */
  private static final ThreadFactory THREADS =
      BasicThreadFactory.builder()
          .namingPattern("worker-%d")
          .uncaughtExceptionHandler(
              (thread, failure) -> LOG.error("A task could not be run", failure))
          .build();

  private final Instance instance;
  private final DataSource connections;
  private final String table;
  private final Scheduler scheduler;
  private volatile boolean running;

  /** The builder has its tasks. */
  public Workers(
      Instance instance,
      DataSource connections,
      String table,
      int threads,
      SchedulerBuilder builder) {
    this.instance = instance;
    this.connections = connections;
    this.table = table;
    scheduler =
        builder
            .tableName(table)
            .schedulerName(new SchedulerName.Fixed(instance.name()))
            .threads(threads)
            .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
            .pollingInterval(Duration.ofMillis(500))
            .heartbeatInterval(HEARTBEAT)
            .missedHeartbeatsLimit(MISSED_BEATS)
            .executorService(Executors.newFixedThreadPool(threads, THREADS))
            .shutdownMaxWait(Duration.ofSeconds(5))
            .build();
  }

  @Override
  public void start() {
    scheduler.start();
    running = true;
  }

  @Override
  public void stop() {
    running = false;
    scheduler.stop();
    handBack();
  }

  /** A run that ended during an outage could not say so, and still bears this instance's name. */
  private void handBack() {
    String release =
        "update %s set picked = false, picked_by = null, last_heartbeat = null, version = version + 1 where picked_by = ?";
    try (Connection connection = connections.getConnection();
        PreparedStatement statement = connection.prepareStatement(release.formatted(table))) {
      statement.setString(1, instance.name());
      statement.executeUpdate();
    } catch (SQLException e) {
      LOG.warn("Tasks could not be handed back, so they move once they count as dead", e);
    }
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
