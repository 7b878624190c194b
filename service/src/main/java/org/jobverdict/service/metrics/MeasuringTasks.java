package org.jobverdict.service.metrics;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import org.jobverdict.service.database.Chores;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The background work of measuring. */
@Configuration(proxyBeanMethods = false)
class MeasuringTasks {
  @Bean
  RecurringTask<Void> measureJobs(Arrivals arrivals, NewSources added, Measuring measuring) {
    return Chores.whileThereIsWork(
        "measure-jobs", () -> added.mark().then(arrivals.match()).then(measuring.takeSome()));
  }
}
