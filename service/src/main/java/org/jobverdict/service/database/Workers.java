package org.jobverdict.service.database;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import java.time.Duration;
import java.util.UUID;
import org.springframework.context.SmartLifecycle;

/** Runs a db-scheduler while the service does, and takes over the tasks of dead instances. */
public final class Workers implements SmartLifecycle {
  // A run counts as dead after four missed beats, and is looked for every second beat.
  private static final Duration HEARTBEAT = Duration.ofSeconds(2);
  private static final int MISSED_BEATS = 4;

  private final Scheduler scheduler;
  private volatile boolean running;

  /** The builder has its tasks and threads. */
  public Workers(SchedulerBuilder builder) {
    scheduler =
        builder
            .schedulerName(new SchedulerName.Fixed(UUID.randomUUID().toString()))
            .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
            .pollingInterval(Duration.ofMillis(500))
            .heartbeatInterval(HEARTBEAT)
            .missedHeartbeatsLimit(MISSED_BEATS)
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
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
