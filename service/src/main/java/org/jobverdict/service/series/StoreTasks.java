package org.jobverdict.service.series;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import java.time.Clock;
import org.jobverdict.service.database.Chores;
import org.jobverdict.service.database.Outages;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The upkeep of the tiers. */
@Configuration(proxyBeanMethods = false)
class StoreTasks {
  @Bean
  RecurringTask<Void> rollUpSeries(RollUp rollUp, Clock clock) {
    return Chores.whileThereIsWork("roll-up-series", () -> rollUp.some(clock.instant()));
  }

  @Bean
  RecurringTask<Void> expireSeries(Partitions partitions, Clock clock) {
    return Tasks.recurring("expire-series", FixedDelay.ofHours(1))
        .execute(
            (task, context) ->
                partitions.expire(clock.instant()).onErrorComplete(Outages::isOutage).block());
  }
}
