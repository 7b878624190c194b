package org.jobverdict.service.database;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Runs every {@link RecurringTask} bean, each on one instance of the service at a time. */
@Component
final class PeriodicTasks implements SmartLifecycle {
  // A run counts as dead after four missed beats, and is looked for every second beat.
  private static final Duration HEARTBEAT = Duration.ofSeconds(2);
  private static final int MISSED_BEATS = 4;

  private final Scheduler scheduler;
  private volatile boolean running;

  PeriodicTasks(DataSource connections, ObjectProvider<RecurringTask<?>> beans) {
    List<RecurringTask<?>> tasks = beans.orderedStream().toList();
    scheduler =
        Scheduler.create(connections)
            .startTasks(tasks)
            .schedulerName(new SchedulerName.Fixed(UUID.randomUUID().toString()))
            .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
            .threads(Math.max(2, tasks.size()))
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
