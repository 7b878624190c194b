package org.jobverdict.service.database;

import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** Runs queries whose best index depends on their values, so that no earlier plan is reused. */
@Component
public final class FreshPlans {
  private final DatabaseClient database;
  private final TransactionalOperator transaction;

  FreshPlans(DatabaseClient database, TransactionalOperator transaction) {
    this.database = database;
    this.transaction = transaction;
  }

  public <T> Mono<T> run(Mono<T> query) {
    return transaction.transactional(
        database.sql("set local plan_cache_mode = force_custom_plan").then().then(query));
  }
}
