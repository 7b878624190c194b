package org.jobverdict.service.database;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.transaction.reactive.TransactionCallback;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Transactions whose work can be cancelled, but not their BEGIN or COMMIT. A cancelled BEGIN can
 * reach the server after its connection is back in the pool, and leave it in a transaction.
 */
final class OrderlyTransactions implements TransactionalOperator {
  private final TransactionalOperator plain;

  OrderlyTransactions(TransactionalOperator plain) {
    this.plain = plain;
  }

  @Override
  public <T> Mono<T> transactional(Mono<T> work) {
    return Mono.create(
        caller -> {
          AtomicBoolean gone = new AtomicBoolean();
          Sinks.Empty<T> stop = Sinks.empty();
          caller.onCancel(
              () -> {
                gone.set(true);
                stop.emitError(new CancellationException(), Sinks.EmitFailureHandler.FAIL_FAST);
              });
          plain
              .transactional(Mono.firstWithSignal(stop.asMono(), work))
              .contextWrite(caller.contextView())
              .singleOptional()
              .subscribe(
                  result -> result.ifPresentOrElse(caller::success, caller::success),
                  failure -> {
                    if (!gone.get()) {
                      caller.error(failure);
                    }
                  });
        });
  }

  /** The results come together, after the commit. */
  @Override
  public <T> Flux<T> execute(TransactionCallback<T> action) {
    return transactional(plain.execute(action).collectList()).flatMapIterable(results -> results);
  }
}
