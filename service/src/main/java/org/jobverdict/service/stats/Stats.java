package org.jobverdict.service.stats;

import io.r2dbc.spi.Readable;
import java.time.LocalDate;
import java.time.YearMonth;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Period;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads the statistics of one user, account or cluster. */
@Component
public class Stats {
  private final DatabaseClient database;

  Stats(DatabaseClient database) {
    this.database = database;
  }

  /** The months that have jobs, oldest first. */
  Flux<MonthlyStat> months(Owner owner, MonthRange range) {
    return database
        .sql(
            "select month, %s from %s where %s and %s group by month order by month"
                .formatted(
                    Sums.TOTALS, owner.kind().months(), owner.condition(), MonthRange.CONDITION))
        .bindValues(owner.values())
        .bindValues(range.months())
        .map(row -> owner.in(month(row), Sums.read(row)))
        .all();
  }

  Mono<UserStat> total(Owner owner, Period period) {
    return database
        .sql(
            "select %s from %s where %s"
                .formatted(Sums.TOTALS, Pieces.sums(owner.kind()), owner.condition()))
        .bindValues(owner.values())
        .bindValues(Pieces.of(period, owner.cluster().zone()))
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
                    Scope.USER, cluster, Cells.text(row, "user_name"), month, Sums.read(row)))
        .all();
  }

  private static YearMonth month(Readable row) {
    return YearMonth.from(Cells.of(row, "month", LocalDate.class));
  }
}
