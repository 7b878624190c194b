package org.jobverdict.service.jobs;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.ZoneListener;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Moves the jobs that ended near the turn of a month when their cluster gets another zone. */
@Component
class Months implements ZoneListener {
  /** Every month in which a job can end: the latest start, and then the longest run. */
  private static final List<LocalDate> MONTHS =
      LocalDate.of(1970, 1, 1).datesUntil(LocalDate.of(2400, 1, 1), Period.ofMonths(1)).toList();

  private final DatabaseClient database;

  Months(DatabaseClient database) {
    this.database = database;
  }

  /** Java works out where months begin, since PostgreSQL reads some zone names differently. */
  @Override
  public Mono<Void> zoneChanged(Cluster cluster) {
    String month =
        "(cast(:months as date[]))[width_bucket(listed_at, cast(:starts as timestamptz[]))]";
    return database
        .sql("update job set month = " + month + " where cluster = :cluster and month <> " + month)
        .bind("cluster", cluster.name())
        .bind("months", MONTHS.toArray(LocalDate[]::new))
        .bind(
            "starts",
            MONTHS.stream()
                .map(day -> day.atStartOfDay(cluster.zone()).toInstant())
                .toArray(Instant[]::new))
        .then();
  }
}
