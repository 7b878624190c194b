package org.jobverdict.service.jobs;

import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jobverdict.rules.verdict.VerdictJson;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

/**
 * Adds to verdicts what was done about their runs. It is not stored with them, so that judging
 * stays a function of facts and rules, and an action shows as soon as it is committed.
 */
@Component
public class ServedVerdicts {
  private final DatabaseClient database;
  private final ActionSource actions;
  private final JsonMapper json;

  ServedVerdicts(DatabaseClient database, ActionSource actions, JsonMapper json) {
    this.database = database;
    this.actions = actions;
    this.json = json;
  }

  /**
   * Has the streams of verdicts send a run's again, since it has a new action. The caller holds the
   * cluster's lock.
   */
  public Mono<Void> announce(String cluster, String id, Instant start) {
    return database
        .sql(
            """
            with counter as (update cluster set last_verdict = last_verdict + 1 where name = :cluster returning last_verdict)
            update job set verdict_number = last_verdict from counter where cluster = :cluster and id = :id
              and run = (select max(run) from job where cluster = :cluster and id = :id and started_at = :start)
            """)
        .bind("cluster", cluster)
        .bind("id", id)
        .bind("start", start)
        .then();
  }

  /** A verdict of that run, be it the stored one or a new one, with the run's actions. */
  Mono<String> of(String cluster, StoredRun run, String verdict) {
    return actions.taken(cluster, List.of(run.id())).map(taken -> with(verdict, taken.apply(run)));
  }

  /** Turns each item and the stored verdict of its run into a result, with one query for all. */
  <T, R> Mono<List<R>> of(
      String cluster,
      List<T> items,
      Function<T, StoredRun> runOf,
      BiFunction<T, String, R> result) {
    if (items.isEmpty()) {
      return Mono.just(List.of());
    }
    return actions
        .taken(cluster, items.stream().map(runOf).map(StoredRun::id).toList())
        .publishOn(Schedulers.parallel())
        .map(
            taken ->
                items.stream()
                    .map(
                        item -> {
                          StoredRun run = runOf.apply(item);
                          return result.apply(item, with(run.verdictJson(), taken.apply(run)));
                        })
                    .toList());
  }

  private String with(String verdict, List<ActionSource.Taken> taken) {
    return taken.isEmpty()
        ? verdict
        : VerdictJson.withActions(verdict, json.writeValueAsString(taken));
  }
}
