package org.jobverdict.service.hooks;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import java.util.List;
import org.jobverdict.service.sources.SourceStatuses;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The background work: a consumer for each configured queue, and the expiry of old messages. */
@Configuration(proxyBeanMethods = false)
class HookSetup implements SmartLifecycle {
  private final List<QueueConsumer> consumers;
  private volatile boolean running;

  HookSetup(Environment configuration, JobEvents events, SourceStatuses statuses) {
    consumers =
        Broker.all(configuration).stream()
            .map(broker -> new QueueConsumer(broker, events, statuses))
            .toList();
  }

  @Bean
  RecurringTask<Void> expireJobEvents(JobEvents events) {
    return Tasks.recurring("expire-job-events", FixedDelay.ofHours(6))
        .execute((task, context) -> events.expire().block());
  }

  @Override
  public void start() {
    consumers.forEach(QueueConsumer::start);
    running = true;
  }

  @Override
  public void stop() {
    running = false;
    consumers.forEach(QueueConsumer::close);
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
