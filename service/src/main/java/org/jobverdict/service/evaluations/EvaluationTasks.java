package org.jobverdict.service.evaluations;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import org.jobverdict.service.database.Chores;
import org.jobverdict.service.jobs.StaleJobs;
import org.jobverdict.service.settings.RunningInterval;
import org.jobverdict.service.suggestions.SuggestionSteps;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The background work. Each task runs on one instance at a time, on a thread of the scheduler. */
@Configuration(proxyBeanMethods = false)
class EvaluationTasks {
  @Bean
  RecurringTask<Void> judgeStaleJobs(StaleJobs stale) {
    return Chores.whileThereIsWork("judge-stale-jobs", stale::judgeSome);
  }

  @Bean
  RecurringTask<Void> suggestIncidents(SuggestionSteps steps) {
    return Chores.whileThereIsWork("suggest-incidents", steps::takeSome);
  }

  @Bean
  RecurringTask<Void> markRunningJobs(StaleJobs stale, RunningInterval pace) {
    return Tasks.recurring("mark-running-jobs", Chores.every(pace.runningInterval()))
        .execute((task, context) -> stale.markRunning().block());
  }
}
