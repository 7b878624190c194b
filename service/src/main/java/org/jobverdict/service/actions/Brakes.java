package org.jobverdict.service.actions;

import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Tells other features whether users may be mailed about their jobs. */
@Component
public class Brakes {
  private final DatabaseClient database;

  Brakes(DatabaseClient database) {
    this.database = database;
  }

  /** Whether the switch has stopped all actions, or this cluster's breaker is open. */
  public Mono<Boolean> on(String cluster) {
    return database
        .sql(
            "select stopped or exists (select from breaker where cluster = :cluster and open) as held from action_switch")
        .bind("cluster", cluster)
        .map(row -> Cells.flag(row, "held"))
        .one();
  }
}
