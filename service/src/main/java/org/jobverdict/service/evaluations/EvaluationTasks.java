package org.jobverdict.service.evaluations;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import java.time.Duration;
import java.util.function.Supplier;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.jobs.StaleJobs;
import org.jobverdict.service.suggestions.SuggestionSteps;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.publisher.Mono;

/** The background work. Each task runs on one instance at a time, on a thread of the scheduler. */
@Configuration(proxyBeanMethods = false)
class EvaluationTasks {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  @Bean
  RecurringTask<Void> evaluate(EvaluationSteps steps) {
    return whileThereIsWork("evaluate", steps::takeOne);
  }

  @Bean
  RecurringTask<Void> judgeStaleJobs(StaleJobs stale) {
    return whileThereIsWork("judge-stale-jobs", stale::judgeSome);
  }

  @Bean
  RecurringTask<Void> suggestIncidents(SuggestionSteps steps) {
    return whileThereIsWork("suggest-incidents", steps::takeSome);
  }

  @Bean
  RecurringTask<Void> markRunningJobs(
      StaleJobs stale, @Value("${jobverdict.evaluations.running-interval:10m}") Duration interval) {
    return Tasks.recurring("mark-running-jobs", every(interval))
        .execute((task, context) -> stale.markRunning().block());
  }

  /** After an outage the work is still in its table, so the next turn finds it. */
  private static RecurringTask<Void> whileThereIsWork(String name, Supplier<Mono<Boolean>> step) {
    return Tasks.recurring(name, every(PAUSE))
        .execute(
            (task, context) -> {
              boolean more = true;
              while (more && !context.getSchedulerState().isShuttingDown()) {
                more =
                    Boolean.TRUE.equals(step.get().onErrorReturn(Outages::isOutage, false).block());
              }
            });
  }

  private static FixedDelay every(Duration interval) {
    return FixedDelay.ofMillis(interval.toMillis());
  }
}
