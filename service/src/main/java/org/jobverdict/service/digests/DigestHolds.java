package org.jobverdict.service.digests;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.service.actions.Brakes;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.JobSpans;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.mail.MailGate;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Holds digests and statistics back, before they are written and again just before they are sent.
 */
@Component
class DigestHolds implements MailGate {
  private final DatabaseClient database;
  private final Brakes brakes;
  private final Clock clock;

  DigestHolds(DatabaseClient database, Brakes brakes, Clock clock) {
    this.database = database;
    this.brakes = brakes;
    this.clock = clock;
  }

  /** Why none of a cluster's users is mailed at that time; empty if they may be. */
  Mono<String> on(String cluster, Instant now) {
    Mono<String> incident =
        database
            .sql(
                """
                select 'incident' as reason from incident where cluster = :cluster and status in ('confirmed', 'suggested')
                  and cardinality(nodes) = 0 and began <= :now and coalesce(ended, 'infinity') > :now limit 1
                """)
            .bind("cluster", cluster)
            .bind("now", now)
            .map(row -> Cells.text(row, "reason"))
            .one();
    return brakes.on(cluster).flatMap(on -> on ? Mono.just("brakes") : incident);
  }

  /** The users whose month would change if a suggestion were confirmed and excused their jobs. */
  Mono<Set<String>> awaitingDecision(String cluster, Instant from, Instant to) {
    return database
        .sql(
            """
            select distinct job.user_name from incident join job on job.cluster = incident.cluster and %s
            where incident.cluster = :cluster and incident.status = 'suggested' and incident.began < :to
              and job.listed_at >= :from and job.listed_at < :to and job.month is not null
              and job.outcome = 'inefficient' and job.user_name is not null
              and (cardinality(incident.nodes) = 0 or incident.nodes && job.nodes)
            """
                .formatted(
                    JobSpans.sharingTime("incident.began", "coalesce(incident.ended, 'infinity')")))
        .bind("cluster", cluster)
        .bind("from", from)
        .bind("to", to)
        .map(row -> Cells.text(row, "user_name"))
        .all()
        .collect(Collectors.toSet());
  }

  /**
   * A digest also waits until the last one is a week old, since that one may have been late.
   * Statistics are held for a user who opted out while they were being written.
   */
  @Override
  public Mono<Boolean> holds(Mail mail) {
    if (!List.of(DigestTemplates.WEEKLY, DigestTemplates.MONTHLY).contains(mail.template())) {
      return Mono.just(false);
    }
    Instant now = clock.instant();
    return database
        .sql(
            """
            select cluster, case template
              when :weekly then exists (select from mail where mail.user_name = digest.user_name
                and mail.template = :weekly and mail.accepted > :weekAgo)
              else exists (select from opt_out where opt_out.user_name = digest.user_name) end as unwanted
            from digest where mail = :mail
            """)
        .bind("mail", mail.id())
        .bind("weekly", DigestTemplates.WEEKLY)
        .bind("weekAgo", now.minus(Duration.ofDays(7)))
        .map(
            row ->
                Cells.flag(row, "unwanted")
                    ? Mono.just("unwanted")
                    : on(Cells.text(row, "cluster"), now))
        .all()
        .collectList()
        .flatMapMany(Flux::concat)
        .count()
        .map(reasons -> reasons > 0);
  }
}
