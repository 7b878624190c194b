package org.jobverdict.service.actions;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.service.database.Chores;
import org.jobverdict.service.database.Outages;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The background work of watching. */
@Configuration(proxyBeanMethods = false)
class WatchTask {
  @Bean
  RecurringTask<Void> watchRunningJobs(
      Watch watch, @Value(Chores.RUNNING_INTERVAL) Duration interval) {
    return Tasks.recurring(
            "watch-running-jobs", Chores.every(ObjectUtils.max(interval, Duration.ofSeconds(1))))
        .execute(
            (task, context) -> watch.everyCluster().onErrorComplete(Outages::isOutage).block());
  }
}
