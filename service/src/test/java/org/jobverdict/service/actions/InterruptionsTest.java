package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jobverdict.service.Api;
import org.jobverdict.service.jobs.ServedVerdicts;
import org.jobverdict.service.remote.SourceFault;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** A round that is dropped at some point leaves only what it has committed, as a crash does. */
class InterruptionsTest {
  private final Stage stage = new Stage();

  @AfterEach
  void clear() {
    stage.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"confirming", "before the request", "after the request", "verifying"})
  void crashAroundTheRequestCancelsOnceAndTellsOnce(String step) {
    stage.warnedJob();
    CompletableFuture<Void> reached = new CompletableFuture<>();
    Supplier<Mono<Void>> hang =
        () -> Mono.<Void>never().doOnSubscribe(subscription -> reached.complete(null));
    switch (step) {
      case "confirming" -> stage.slurm.beforeCheck = hang;
      case "before the request" -> stage.slurm.beforeCancel = hang;
      case "after the request" -> stage.slurm.afterCancel = hang;
      default ->
          stage.slurm.beforeCheck =
              () -> stage.slurm.cancelled.isEmpty() ? Mono.empty() : hang.get();
    }
    stage.pass(10);
    Disposable round = stage.watch().round(stage.name).subscribe();
    Api.eventually(reached::isDone, done -> done);
    round.dispose();
    stage.slurm.mend();

    stage.round();
    stage.rounds(3);

    assertCancelledOnce();
  }

  @ParameterizedTest
  @EnumSource(names = {"WARNING", "CANCELLATION"})
  void mailAndRecordAreCommittedTogetherOrNotAtAll(Action.Kind kind) {
    Ledger sound = stage.ledger;
    stage.ledger =
        new Ledger(stage.bean(DatabaseClient.class), stage.bean(ServedVerdicts.class), Api.JSON) {
          @Override
          Mono<Void> add(Action action, Long mail, Instant cancelAfter, String keepHash) {
            Mono<Void> added = sound.add(action, mail, cancelAfter, keepHash);
            return action.kind() == kind
                ? added.then(Mono.error(new IllegalStateException("staged failure")))
                : added;
          }
        };
    stage.warnedJob();
    stage.rounds(1);
    assertThat(stage.mails()).hasSize(kind == Action.Kind.WARNING ? 0 : 1);

    stage.ledger = sound;
    stage.rounds(3);

    assertCancelledOnce();
  }

  @Test
  void twoInstancesInOneRoundActOnce() {
    stage.job(0);
    stage.arm();
    for (int round = 0; round < 4; round++) {
      stage.pass(10);
      Mono.when(stage.watch().round(stage.name), stage.watch().round(stage.name)).block();
      stage.deliver();
    }

    assertCancelledOnce();
  }

  @Test
  void requestThatDidNothingIsNotCalledACancellation() {
    stage.warnedJob();
    stage.slurm.obeys = false;
    stage.rounds(3);
    assertThat(stage.story(1)).containsExactly("warning", "refusal slurm");
    assertThat(stage.mails()).hasSize(1);

    stage.slurm.mend();
    stage.rounds(1);

    assertCancelledOnce();
  }

  @Test
  void requestWhoseAnswerWasLostIsRecordedAllTheSame() {
    stage.warnedJob();
    stage.slurm.afterCancel = () -> Mono.error(new SourceFault("scancel did not answer", "wait"));

    stage.rounds(2);

    assertCancelledOnce();
  }

  @Test
  void ownerIsToldInTheSameRoundThoughAccountingIsAMomentBehind() {
    stage.warnedJob();
    stage.slurm.unsure.set(1);
    stage.rounds(1);

    assertCancelledOnce();
  }

  private void assertCancelledOnce() {
    assertThat(stage.slurm.cancelled).containsExactly("1");
    assertThat(stage.story(1))
        .filteredOn(line -> !line.startsWith("refusal"))
        .containsExactly("warning", "cancellation");
    assertThat(stage.mails()).hasSize(2);
  }
}
