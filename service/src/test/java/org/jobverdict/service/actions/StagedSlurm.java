package org.jobverdict.service.actions;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jobverdict.service.slurm.Canceller;
import org.jobverdict.service.slurm.RunIdentity;
import reactor.core.publisher.Mono;

/** A Slurm whose answers a test sets, for faults that the real one does not have on demand. */
final class StagedSlurm implements Canceller {
  final List<String> cancelled = new CopyOnWriteArrayList<>();

  /** How many more times it cannot say what became of a cancelled job. */
  final AtomicInteger unsure = new AtomicInteger();

  volatile Status status = Status.SAME_RUN;
  volatile boolean obeys = true;
  volatile Supplier<Mono<Void>> beforeCheck = Mono::empty;
  volatile Supplier<Mono<Void>> beforeCancel = Mono::empty;
  volatile Supplier<Mono<Void>> afterCancel = Mono::empty;

  @Override
  public Mono<Check> check(RunIdentity run) {
    return Mono.defer(beforeCheck)
        .then(Mono.fromSupplier(() -> cancelled.contains(run.id()) ? afterwards() : status))
        .map(found -> new Check(found, "Slurm says " + found + "."));
  }

  @Override
  public Mono<Void> cancel(RunIdentity run) {
    return Mono.defer(beforeCancel)
        .then(Mono.just(run.id()).filter(id -> obeys).doOnNext(cancelled::add))
        .then(Mono.defer(afterCancel));
  }

  private Status afterwards() {
    return unsure.getAndDecrement() > 0 ? Status.UNREACHABLE : Status.CANCELLED;
  }

  void mend() {
    status = Status.SAME_RUN;
    obeys = true;
    beforeCheck = Mono::empty;
    beforeCancel = Mono::empty;
    afterCancel = Mono::empty;
  }
}
