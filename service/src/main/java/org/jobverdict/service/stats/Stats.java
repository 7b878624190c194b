package org.jobverdict.service.stats;

import io.r2dbc.spi.Readable;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Objects;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.web.Period;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads statistics: months of users and clusters from the stored rows, the rest from the jobs. */
@Component
public class Stats {
  private final DatabaseClient database;

  Stats(DatabaseClient database) {
    this.database = database;
  }

  /** The months that have jobs, oldest first. */
  Flux<MonthlyStat> months(Owner owner, MonthRange range) {
    DatabaseClient.GenericExecuteSpec select =
        owner.scope() == Scope.ACCOUNT
            ? byMonth(Sums.OF_JOBS, Sums.ENDED, owner).bindValues(range.span())
            : byMonth(Sums.OF_MONTHS, "cluster = :cluster", owner);
    return select.bindValues(range.months()).map(row -> owner.in(month(row), Sums.read(row))).all();
  }

  Mono<UserStat> total(Owner owner, Period period) {
    return database
        .sql(
            "select "
                + Sums.TOTALS
                + " from "
                + Sums.OF_JOBS
                + " where "
                + Sums.ENDED
                + " and "
                + owner.condition())
        .bindValues(owner.values())
        .bind("start", period.start())
        .bind("end", period.end())
        .map(Sums::read)
        .one();
  }

  /** The rows of a month for the users that follow a name, which is empty for the first ones. */
  public Flux<MonthlyStat> users(String cluster, YearMonth month, String after, int limit) {
    return database
        .sql(
            "select * from user_stat where cluster = :cluster and month = :month and user_name > :after order by user_name limit :limit")
        .bind("cluster", cluster)
        .bind("month", month.atDay(1))
        .bind("after", after)
        .bind("limit", limit)
        .map(
            row ->
                new MonthlyStat(
                    Scope.USER,
                    cluster,
                    Objects.requireNonNull(row.get("user_name", String.class)),
                    month,
                    Sums.read(row)))
        .all();
  }

  private DatabaseClient.GenericExecuteSpec byMonth(String source, String condition, Owner owner) {
    String where = String.join(" and ", condition, owner.condition(), MonthRange.CONDITION);
    return database
        .sql(
            "select month, "
                + Sums.TOTALS
                + " from "
                + source
                + " where "
                + where
                + " group by month order by month")
        .bindValues(owner.values());
  }

  private static YearMonth month(Readable row) {
    return YearMonth.from(Objects.requireNonNull(row.get("month", LocalDate.class)));
  }
}
