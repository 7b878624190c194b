package org.jobverdict.service.evaluations;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import javax.sql.DataSource;
import org.jobverdict.service.database.Chores;
import org.jobverdict.service.database.Instance;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.database.Workers;
import org.jobverdict.service.jobs.Sweeps;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Works off slices on every instance. They have their own threads, so other tasks never wait. */
@Configuration(proxyBeanMethods = false)
class SliceWorkers {

  private static final Duration AFTER_OUTAGE = Duration.ofSeconds(1);

  @Bean
  Workers sliceScheduler(Instance instance, DataSource connections, EvaluationSteps steps) {
    Task<Void> task =
        Tasks.custom("slice", Void.class)
            .onFailure(new FailureHandler.OnFailureRetryLater<>(AFTER_OUTAGE))
            .execute((slice, context) -> work(steps, slice, context));
    return new Workers(
        instance,
        connections,
        "evaluation_slice",
        Sweeps.AT_ONCE,
        // A free thread picks a slice. The other way of polling, lock-and-fetch, can pick them all,
        // as PostgreSQL may run its limited subquery many times.
        Scheduler.create(connections, task));
  }

  private static CompletionHandler<Void> work(
      EvaluationSteps steps, TaskInstance<Void> slice, ExecutionContext context) {
    try {
      while (Chores.mayGoOn(context)) {
        if (!Boolean.TRUE.equals(steps.takeOne(slice.getId()).block())) {
          return new CompletionHandler.OnCompleteRemove<>();
        }
      }
    } catch (RuntimeException e) {
      if (!Outages.isOutage(e)) {
        throw e;
      }
      return (run, operations) -> operations.reschedule(run, run.getTimeDone().plus(AFTER_OUTAGE));
    }
    return (run, operations) -> operations.reschedule(run, run.getExecution().executionTime);
  }
}
