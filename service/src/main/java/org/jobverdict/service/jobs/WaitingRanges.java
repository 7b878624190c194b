package org.jobverdict.service.jobs;

import java.util.Collection;
import java.util.Objects;
import org.jobverdict.facts.job.ArrayRange;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Removes waiting array ranges that stored records have overtaken, whichever came first. */
@Component
class WaitingRanges {
  private static final int MEMBERS_AT_ONCE = 50;

  private final DatabaseClient database;
  private final JobRows rows;

  WaitingRanges(DatabaseClient database, JobRows rows) {
    this.database = database;
    this.rows = rows;
  }

  /** Looks at the arrays to which these ids belong. The caller holds the cluster's lock. */
  Mono<Void> dropReplaced(String cluster, Collection<String> ids) {
    String[] arrays =
        ids.stream()
            .map(ArrayRange::arrayOf)
            .filter(Objects::nonNull)
            .distinct()
            .toArray(String[]::new);
    if (arrays.length == 0) {
      return Mono.empty();
    }
    return database
        .sql(
            "select "
                + StoredRun.COLUMNS
                + " from job where cluster = :cluster and waiting_array = any(:arrays)")
        .bind("cluster", cluster)
        .bind("arrays", arrays)
        .map(StoredRun::of)
        .all()
        .collectList()
        .flatMapIterable(waiting -> waiting)
        .filterWhen(waiting -> replaced(cluster, waiting), 1)
        .collectList()
        .flatMap(replaced -> rows.delete(cluster, replaced));
  }

  private Mono<Boolean> replaced(String cluster, StoredRun waiting) {
    ArrayRange range = Objects.requireNonNull(ArrayRange.of(waiting.job()));
    String array = Objects.requireNonNull(ArrayRange.arrayOf(waiting.id()));
    // In byte order, ` follows _.
    return database
        .sql("select distinct id from job where cluster = :cluster and id > :first and id < :last")
        .bind("cluster", cluster)
        .bind("first", array + "_")
        .bind("last", array + "`")
        .map(row -> Cells.of(row, 0, String.class))
        .all()
        .collectList()
        .publishOn(Schedulers.parallel())
        .flatMapIterable(members -> members)
        .filter(range::mayBeReplacedBy)
        .buffer(MEMBERS_AT_ONCE)
        .concatMap(members -> rows.withIds(cluster, members).collectList(), 0)
        .any(members -> members.stream().anyMatch(member -> range.replacedBy(member.job())));
  }
}
