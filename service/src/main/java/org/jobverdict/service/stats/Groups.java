package org.jobverdict.service.stats;

import java.util.List;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Adds up the jobs of a period in groups. It always keeps to those that the caller may see. */
@Component
class Groups {
  /** All groups are held in memory, because each page would otherwise add up every job again. */
  static final int MAX_GROUPS = 50_000;

  /** The name is null for the jobs that have none. */
  record Group(@Nullable String name, UserStat stat) {}

  enum Order {
    NAME("name"),
    CORE_WASTE("waste_core_hours desc, waste_gpu_hours desc, name"),
    GPU_WASTE("waste_gpu_hours desc, waste_core_hours desc, name");

    private final String sql;

    Order(String sql) {
      this.sql = sql;
    }
  }

  private final DatabaseClient database;

  Groups(DatabaseClient database) {
    this.database = database;
  }

  Mono<List<Group>> of(
      Caller caller, String cluster, Period period, Grouping grouping, Order order) {
    String sql =
        """
        select (%s) collate "C" as name, %s from %s where %s and (%s) group by 1 order by %s limit %s
        """
            .formatted(
                grouping.expression(),
                Sums.TOTALS,
                Sums.OF_JOBS,
                Sums.ENDED,
                caller.visibleJobs(),
                order.sql,
                MAX_GROUPS + 1);
    return database
        .sql(sql)
        .bindValues(grouping.values())
        .bind("cluster", cluster)
        .bind("start", period.start())
        .bind("end", period.end())
        .bind("caller", caller.sqlParameter())
        .map(row -> new Group(row.get("name", String.class), Sums.read(row)))
        .all()
        .collectList()
        .filter(groups -> groups.size() <= MAX_GROUPS)
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.unprocessable(
                        "by: the jobs fall into more than the limit of "
                            + MAX_GROUPS
                            + " groups; shorten the period.")));
  }
}
