package org.jobverdict.console.demo;

import static org.jobverdict.console.demo.Client.CLUSTER;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.serve.Server;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** Waits for the background work whose results the first page shows. */
record Settling(Client api, Server server) {
  private static final Duration PAUSE = Duration.ofMillis(200);

  /** On a machine that is slower than this, the pages fill while they are being looked at. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  void await() {
    // The search for incidents would come to the last days last. Their rows are written under the
    // lock.
    server
        .bean(Clusters.class)
        .locked(
            InventedSeries.CLUSTER,
            locked ->
                server
                    .bean(DatabaseClient.class)
                    .sql("update suggestion_day set due = -due where day >= current_date - 5")
                    .then())
        .block();
    until(() -> none("measurement_due where not_before <= now()"));
    run(
        "update scheduled_tasks set execution_time = now(), version = version + 1 where task_name = 'watch-running-jobs' and not picked");
    until(() -> !api.items(CLUSTER + "/actions?rehearsal=true&limit=1").isEmpty());
    until(() -> !api.items(CLUSTER + "/incidents?status=suggested&limit=1").isEmpty());
  }

  private void run(String statement) {
    server.bean(DatabaseClient.class).sql(statement).then().block();
  }

  private boolean none(String rows) {
    return server
            .bean(DatabaseClient.class)
            .sql("select 1 from " + rows + " limit 1")
            .fetch()
            .first()
            .block()
        == null;
  }

  private static void until(BooleanSupplier done) {
    long began = System.nanoTime();
    while (!done.getAsBoolean() && System.nanoTime() - began < PATIENCE.toNanos()) {
      Mono.delay(PAUSE).block();
    }
  }
}
