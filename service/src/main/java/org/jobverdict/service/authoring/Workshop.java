package org.jobverdict.service.authoring;

import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jobverdict.service.web.Refusal;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The few threads on which drafts are compiled and tested, so that judging keeps the others. */
@Component
class Workshop implements DisposableBean {
  private static final int THREADS = 2;
  private static final int WAITING_EACH = 16;

  private final Scheduler threads =
      Schedulers.newBoundedElastic(THREADS, WAITING_EACH, "rule-workshop", 60, true);

  <T> Mono<T> run(Supplier<T> work) {
    return Mono.fromSupplier(work)
        .subscribeOn(threads)
        .onErrorMap(
            RejectedExecutionException.class,
            full -> Refusal.busy("Too many rule sets are being checked at once."));
  }

  @Override
  public void destroy() {
    threads.dispose();
  }
}
