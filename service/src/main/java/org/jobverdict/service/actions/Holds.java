package org.jobverdict.service.actions;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.actions.Obstacle.Reason;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finds what suspends all action on a job, or did so: the switch, the breaker and incidents. */
@Component
class Holds {
  /**
   * Nobody has said that an undecided suggestion is over, and a job that it stalled may still hang.
   */
  private static final String LATEST =
      """
      select * from (
        select 'STOPPED' as reason, 'All actions were stopped' as cause, stopped as standing, changed as ended
        from action_switch where changed is not null
        union all
        select 'BREAKER', 'The breaker opened', open, closed from breaker where cluster = :cluster
        union all
        select 'INCIDENT', initcap(status) || ' incident ' || id || ' touched the job',
          status = 'suggested' or ended is null or ended > :now, ended
        from incident
        where cluster = :cluster and status in ('suggested', 'confirmed') and began <= :now
          and (ended is null or ended >= :start) and (cardinality(nodes) = 0 or nodes && cast(:nodes as text[]))
      ) holds order by standing desc, case when not standing then ended end desc, reason desc limit 1
      """;

  private final DatabaseClient database;

  /** It stands until its end, which is {@link Instant#MAX} while that is not known. */
  record Hold(Reason reason, String cause, Instant end) {
    boolean stands() {
      return end.equals(Instant.MAX);
    }

    Obstacle obstacle() {
      return new Obstacle(
          reason,
          cause
              + (stands() ? "." : ", until " + end + ".")
              + " Window, warnings and grace period start afresh after that.");
    }
  }

  Holds(DatabaseClient database) {
    this.database = database;
  }

  /** One that stands, or else the one that ended last. */
  Mono<Optional<Hold>> latest(JobRecord job, Instant start, Instant now) {
    List<String> nodes = job.nodes();
    return database
        .sql(LATEST)
        .bind("cluster", job.cluster())
        .bind("now", now)
        .bind("start", start)
        .bind("nodes", nodes.toArray(String[]::new))
        .map(
            row ->
                new Hold(
                    Reason.valueOf(Cells.text(row, "reason")),
                    Cells.text(row, "cause"),
                    Cells.flag(row, "standing") ? Instant.MAX : Cells.time(row, "ended")))
        .one()
        .singleOptional();
  }
}
