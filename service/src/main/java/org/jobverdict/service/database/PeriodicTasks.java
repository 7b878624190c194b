package org.jobverdict.service.database;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Runs every {@link RecurringTask} bean, each on one instance of the service at a time. */
@Configuration(proxyBeanMethods = false)
class PeriodicTasks {
  @Bean
  Workers periodicScheduler(
      Instance instance, DataSource connections, ObjectProvider<RecurringTask<?>> beans) {
    List<RecurringTask<?>> tasks = beans.orderedStream().toList();
    return new Workers(
        instance,
        connections,
        "scheduled_tasks",
        Math.max(2, tasks.size()),
        Scheduler.create(connections).startTasks(tasks));
  }
}
