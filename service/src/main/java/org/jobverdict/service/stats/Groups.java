package org.jobverdict.service.stats;

import java.util.List;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Leaders;
import org.jobverdict.service.clusters.Cluster;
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
  private final Leaders leaders;

  Groups(DatabaseClient database, Leaders leaders) {
    this.database = database;
    this.leaders = leaders;
  }

  Mono<List<Group>> of(
      Caller caller, Cluster cluster, Period period, Grouping grouping, Order order) {
    Kind kind = grouping.kind();
    if (kind != null && caller.user() == null) {
      return read(
          select("nullif(name, '')", Pieces.sums(kind), order)
              .bind("cluster", cluster.name())
              .bindValues(Pieces.of(period, cluster.zone())));
    }
    return leaders
        .visibleTo(caller, cluster.name())
        .map(
            visible ->
                select(
                        grouping.expression(),
                        "%s where %s and %s"
                            .formatted(Sums.OF_JOBS, Sums.ENDED, visible.condition()),
                        order)
                    .bindValues(grouping.values())
                    .bindValues(visible.values())
                    .bind("cluster", cluster.name())
                    .bind("start", period.start())
                    .bind("end", period.end()))
        .flatMap(Groups::read);
  }

  private DatabaseClient.GenericExecuteSpec select(String name, String source, Order order) {
    return database.sql(
        "select (%s) collate \"C\" as name, %s from %s group by 1 order by %s limit %s"
            .formatted(name, Sums.TOTALS, source, order.sql, MAX_GROUPS + 1));
  }

  private static Mono<List<Group>> read(DatabaseClient.GenericExecuteSpec select) {
    return select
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
