package org.jobverdict.service.mail;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.database.Chores;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** The settings, the background work and its health. */
@Configuration(proxyBeanMethods = false)
class MailSetup {
  static final String TEST = "test";

  private static final Duration HEALTH_AGE = Duration.ofSeconds(1);

  @Bean
  TemplateSet testTemplate() {
    Template test = Template.resource(TEST, "Tries the settings", Map.of("sender", "admin"));
    return () -> List.of(test);
  }

  @Bean
  RecurringTask<Void> sendMail(Courier courier) {
    return Chores.whileThereIsWork("send-mail", () -> Mono.fromSupplier(courier::mailOne));
  }

  /** A task of its own, so that the webhook can tell of trouble while the mail server hangs. */
  @Bean
  RecurringTask<Void> postToWebhook(Courier courier) {
    return Chores.whileThereIsWork("post-to-webhook", () -> Mono.fromSupplier(courier::postOne));
  }

  /** Anyone may ask for health, so the answer is shared. An outage is told of elsewhere. */
  @Bean
  ReactiveHealthIndicator mailHealth(DatabaseClient database, Clock clock, MailSettings settings) {
    Mono<Boolean> stalled =
        settings.smtp() == null && settings.webhook() == null
            ? Mono.just(false)
            : new Tries(database, clock, settings)
                .anyStalled()
                .timeout(HEALTH_AGE)
                .onErrorReturn(false)
                .cache(HEALTH_AGE);
    return () -> stalled.map(any -> (any ? Health.status("DEGRADED") : Health.up()).build());
  }
}
