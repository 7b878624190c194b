package org.jobverdict.service.database;

import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import java.time.Duration;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Makes the recurring tasks that work off a table. */
public final class Chores {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private Chores() {}

  /** After an outage the work is still in its table, so the next turn finds it. */
  public static RecurringTask<Void> whileThereIsWork(String name, Supplier<Mono<Boolean>> step) {
    return Tasks.recurring(name, every(PAUSE))
        .execute(
            (task, context) -> {
              boolean more = true;
              while (more && mayGoOn(context)) {
                more =
                    Boolean.TRUE.equals(step.get().onErrorReturn(Outages::isOutage, false).block());
              }
            });
  }

  /** A heartbeat fails once another instance has the task, as after this one was frozen. */
  public static boolean mayGoOn(ExecutionContext context) {
    return !context.getSchedulerState().isShuttingDown()
        && !context.getCurrentlyExecuting().getHeartbeatState().hasStaleHeartbeat();
  }

  public static FixedDelay every(Duration interval) {
    return FixedDelay.ofMillis(interval.toMillis());
  }
}
