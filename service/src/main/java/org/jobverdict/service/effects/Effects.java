package org.jobverdict.service.effects;

import io.r2dbc.spi.Readable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.effects.Effect.Freed;
import org.jobverdict.service.stats.Sums;
import org.jobverdict.service.web.Period;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Measures users' jobs around their contacts. */
@Component
class Effects {
  /** A cancellation counts even if its notice was never accepted, since the job is gone. */
  private static final String FIRST_CONTACTS =
      """
      select user_name, kind, policy, consultation, min(happened) as first, count(*) filter (where mailed) as mails,
        count(*) filter (where cancelled) as cancellations,
        count(*) filter (where cancelled and seconds_left is null) as unlimited,
        round(coalesce(sum(cores * seconds_left), 0) / 3600, 6) as freed_cores,
        round(coalesce(sum(gpus * seconds_left), 0) / 3600, 6) as freed_gpus
      from (
        select *, kind <> 'consultation' as mailed, false as cancelled, 0 as cores, 0 as gpus, 0.0 as seconds_left from contact
        union all
        select cluster, user_name, 'policy', policy, null, happened, false, true, cores, gpus, seconds_left
        from action where kind = 'cancellation' and not rehearsal) as event
      where cluster = :cluster and happened >= :start and happened < :end and (:user = '' or user_name = :user)
        and (:policy = '' or policy = :policy)
      group by 1, 2, 3, 4 order by 1, 2, 3, 4
      """;

  /** A job lies where it was submitted, since only then could its owner have done otherwise. */
  private static final String SIDE =
      """
      select %s from %s
      where job.cluster = :cluster and job.user_name = :user and job.month is not null and job.listed_at >= :start
        and coalesce(job.submit, job.started_at, job.listed_at) >= :start
        and coalesce(job.submit, job.started_at, job.listed_at) < :end
      """
          .formatted(Sums.TOTALS, Sums.OF_JOBS);

  private final DatabaseClient database;

  /** An empty user or policy means any. */
  record Question(String cluster, String user, String policy, Period period, Duration span) {}

  Effects(DatabaseClient database) {
    this.database = database;
  }

  /** By user, and as yet without jobs on either side, since only a page of them may be wanted. */
  Mono<List<Effect>> unmeasured(Question question) {
    return database
        .sql(FIRST_CONTACTS)
        .bind("cluster", question.cluster())
        .bind("start", question.period().start())
        .bind("end", question.period().end())
        .bind("user", question.user())
        .bind("policy", question.policy())
        .map(Effects::effect)
        .all()
        .collectList();
  }

  Mono<Effect> measure(Question question, Effect bare) {
    Instant time = bare.time();
    return side(question.cluster(), bare.user(), time.minus(question.span()), time)
        .zipWhen(
            before -> side(question.cluster(), bare.user(), time, time.plus(question.span())),
            (before, after) ->
                new Effect(
                    bare.user(),
                    bare.kind(),
                    bare.policy(),
                    bare.consultation(),
                    time,
                    bare.mailsSent(),
                    bare.freed(),
                    before,
                    after));
  }

  private Mono<UserStat> side(String cluster, String user, Instant start, Instant end) {
    return database
        .sql(SIDE)
        .bind("cluster", cluster)
        .bind("user", user)
        .bind("start", start)
        .bind("end", end)
        .map(Sums::read)
        .one();
  }

  private static Effect effect(Readable row) {
    return new Effect(
        Cells.text(row, "user_name"),
        Cells.text(row, "kind"),
        row.get("policy", String.class),
        Objects.toString(row.get("consultation"), null),
        Cells.time(row, "first"),
        Cells.whole(row, "mails"),
        new Freed(
            Cells.whole(row, "cancellations"),
            Cells.whole(row, "unlimited"),
            Cells.of(row, "freed_cores", BigDecimal.class),
            Cells.of(row, "freed_gpus", BigDecimal.class)),
        UserStat.NONE,
        UserStat.NONE);
  }
}
