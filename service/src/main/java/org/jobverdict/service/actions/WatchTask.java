package org.jobverdict.service.actions;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import org.jobverdict.service.database.Chores;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.settings.RunningInterval;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The background work of watching. */
@Configuration(proxyBeanMethods = false)
class WatchTask {
  @Bean
  RecurringTask<Void> watchRunningJobs(Watch watch, RunningInterval pace) {
    return Tasks.recurring("watch-running-jobs", Chores.every(pace.runningInterval()))
        .execute(
            (task, context) -> watch.everyCluster().onErrorComplete(Outages::isOutage).block());
  }
}
