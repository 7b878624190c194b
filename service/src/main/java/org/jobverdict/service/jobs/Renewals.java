package org.jobverdict.service.jobs;

import org.jobverdict.service.jobs.Stretch.Position;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Notes, for a stretch of runs at once, that a version of the rules gives the stored verdicts. */
@Component
class Renewals {
  /** The version that a row of the table {@code job} is served with. */
  static final String VERSION =
      """
      coalesce((select case when job.written <= through then renewal.rule_set end from renewal
        where renewal.cluster = job.cluster and (renewal.listed_at, renewal.id, renewal.run) < (job.listed_at, job.id, job.run)
        order by renewal.listed_at desc, renewal.id desc, renewal.run desc limit 1), job.rule_set)""";

  /** What covers the runs beyond the stretch goes on doing so. */
  private static final String CLOSE =
      """
      insert into renewal select :cluster, :untilTime, :untilId, :untilRun, rule_set, through
      from (select) one left join (
        select * from renewal where cluster = :cluster and (listed_at, id, run) < (:untilTime, :untilId, :untilRun)
        order by listed_at desc, id desc, run desc limit 1) last on true
      on conflict do nothing
      """;

  private static final String OPEN =
      """
      with covered as (delete from renewal where cluster = :cluster and %s and (listed_at, id, run) <> (:untilTime, :untilId, :untilRun))
      insert into renewal values (:cluster, :afterTime, :afterId, :afterRun, :version, :through)
      on conflict (cluster, listed_at, id, run) do update set rule_set = excluded.rule_set, through = excluded.through
      """
          .formatted(Stretch.CONDITION);

  private final DatabaseClient database;

  Renewals(DatabaseClient database) {
    this.database = database;
  }

  /** A verdict's line as another version would write it. The version is its last field. */
  static String renewed(String line, String given, String version) {
    String ending = '"' + given + "\"}";
    return given.equals(version) || !line.endsWith(ending)
        ? line
        : line.substring(0, line.length() - ending.length()) + '"' + version + "\"}";
  }

  /**
   * The caller holds the cluster's lock.
   *
   * @param through the cluster's last verdict number before the runs were read
   */
  Mono<Void> add(Stretch stretch, String version, long through) {
    Position until = stretch.until();
    return database
        .sql(CLOSE)
        .bind("cluster", stretch.cluster())
        .bind("untilTime", until.listedAt())
        .bind("untilId", until.id())
        .bind("untilRun", until.run())
        .then()
        .then(
            database
                .sql(OPEN)
                .bindValues(stretch.values())
                .bind("version", version)
                .bind("through", through)
                .then());
  }
}
