package org.jobverdict.service.actions;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jobverdict.service.slurm.Canceller;
import org.jobverdict.service.slurm.RunIdentity;
import reactor.core.publisher.Mono;

/** A Slurm whose answers a test sets, for faults that the real one does not have on demand. */
final class StagedSlurm implements Canceller {
  final List<String> cancelled = new CopyOnWriteArrayList<>();
  volatile Status status = Status.SAME_RUN;
  volatile boolean obeys = true;
  volatile Supplier<Mono<Void>> beforeCheck = Mono::empty;
  volatile Supplier<Mono<Void>> beforeCancel = Mono::empty;
  volatile Supplier<Mono<Void>> afterCancel = Mono::empty;

  @Override
  public Mono<Check> check(RunIdentity run) {
    return Mono.defer(beforeCheck)
        .then(Mono.fromSupplier(() -> cancelled.contains(run.id()) ? Status.CANCELLED : status))
        .map(found -> new Check(found, "Slurm says " + found + "."));
  }

  @Override
  public Mono<Void> cancel(RunIdentity run) {
    return Mono.defer(beforeCancel)
        .then(Mono.just(run.id()).filter(id -> obeys).doOnNext(cancelled::add))
        .then(Mono.defer(afterCancel));
  }

  void mend() {
    status = Status.SAME_RUN;
    obeys = true;
    beforeCheck = Mono::empty;
    beforeCancel = Mono::empty;
    afterCancel = Mono::empty;
  }
}
