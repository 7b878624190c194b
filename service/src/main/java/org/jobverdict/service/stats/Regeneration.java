package org.jobverdict.service.stats;

import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import java.time.Clock;
import java.time.Duration;
import java.time.YearMonth;
import java.time.ZoneOffset;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** Closes each month by generating its stored rows afresh from the jobs. */
@Configuration(proxyBeanMethods = false)
class Regeneration {
  /** On the second day in UTC, the month is over in every zone. */
  private static final String MONTHLY = "0 0 3 2 * *";

  private static final Duration RETRY = Duration.ofMinutes(10);
  private static final String DELETE =
      "delete from user_stat where cluster = :cluster and " + MonthRange.CONDITION;
  private static final String INSERT =
      """
      insert into user_stat (cluster, user_name, month, %s)
      select cluster, coalesce(user_name, ''), month, %s from %s where %s and %s group by 1, 2, 3
      """
          .formatted(Sums.COLUMNS, Sums.TOTALS, Sums.OF_JOBS, Sums.ENDED, MonthRange.CONDITION);

  private final DatabaseClient database;
  private final Clusters clusters;

  Regeneration(DatabaseClient database, Clusters clusters) {
    this.database = database;
    this.clusters = clusters;
  }

  @Bean
  RecurringTask<Void> generateUserStats(Clock clock) {
    return Tasks.recurring("generate-user-stats", Schedules.cron(MONTHLY, ZoneOffset.UTC))
        .onFailure(new FailureHandler.OnFailureRetryLater<>(RETRY))
        .execute((task, context) -> pastMonth(clock).block());
  }

  private Mono<Void> pastMonth(Clock clock) {
    return clusters
        .all()
        .collectList()
        .flatMapIterable(all -> all)
        .concatMap(
            each ->
                clusters.locked(
                    each.name(),
                    cluster ->
                        generate(
                            cluster, YearMonth.now(clock.withZone(cluster.zone())).minusMonths(1))))
        .then();
  }

  private Mono<Void> generate(Cluster cluster, YearMonth month) {
    MonthRange range = MonthRange.of(month);
    return database
        .sql(DELETE)
        .bind("cluster", cluster.name())
        .bindValues(range.months())
        .then()
        .then(
            database
                .sql(INSERT)
                .bind("cluster", cluster.name())
                .bindValues(range.months())
                .bindValues(range.span())
                .then());
  }
}
