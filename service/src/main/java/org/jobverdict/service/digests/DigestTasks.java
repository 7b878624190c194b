package org.jobverdict.service.digests;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Clock;
import java.time.Duration;
import org.jobverdict.service.database.Chores;
import org.jobverdict.service.database.Outages;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Looks every minute for mail that is due. */
@Configuration(proxyBeanMethods = false)
class DigestTasks {
  @Bean
  RecurringTask<Void> writeDigests(Rounds rounds, DigestSettings settings, Clock clock) {
    return Tasks.recurring("write-digests", Chores.every(Duration.ofMinutes(1)))
        .execute(
            (task, context) ->
                rounds.make(settings, clock.instant()).onErrorComplete(Outages::isOutage).block());
  }
}
