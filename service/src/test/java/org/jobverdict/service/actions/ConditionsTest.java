package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jobverdict.service.mail.ByHand;
import org.jobverdict.service.mail.Postbox;
import org.jobverdict.service.slurm.Canceller;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;

/** In each test one thing stands between an idle job and its cancellation, until it is removed. */
class ConditionsTest {
  private final Stage stage = new Stage();

  @AfterEach
  void clear() {
    stage.close();
  }

  @Test
  void withNoObstacleTheNextRoundCancels() {
    stage.warnedJob();
    assertCancelledAfter(1);
    assertThat(stage.story(1)).containsExactly("warning", "cancellation");
  }

  @Test
  void unarmedPolicyOnlyRecordsWhatItWouldHaveDone() {
    stage.job(0);
    assertSparedFor(5, "warning unarmed", "cancellation unarmed");
    assertThat(stage.mails()).isEmpty();

    stage.arm();
    assertCancelledAfter(3);
  }

  @Test
  void policyThatIsDisarmedDuringTheLastLookCancelsNothing() {
    stage.warnedJob();
    stage.slurm.beforeCheck = meanwhile("POST", "/policies/" + stage.name + "/disarm", "{}");
    assertSparedFor(1, "warning");
  }

  @Test
  void warningThatTheMailServerHasNotAcceptedStartsNoGracePeriod() {
    Postbox.shared().stop();
    stage.job(0);
    stage.arm();
    for (int round = 0; round < 4; round++) {
      stage.pass(10);
      stage.round();
      ByHand.mailOne(stage.service);
    }
    Postbox.shared().start();
    stage.deliver();

    assertSparedFor(1, "warning", "refusal mail", "refusal grace");
    assertCancelledAfter(1);
  }

  @Test
  void ownerWithoutAnAddressIsNeverCancelled() {
    stage.job(0).user = "no such address";
    stage.arm();
    assertSparedFor(4, "warning", "refusal mail");
  }

  @Test
  void mailServerThatIsDownCouldNotTellTheOwner() {
    stage.warnedJob();
    Postbox.shared().stop();
    assertSparedFor(2, "warning", "refusal mail");

    Postbox.shared().start();
    assertCancelledAfter(1);
  }

  @Test
  void missingSeriesNeverCancel() {
    stage.warnedJob();
    stage.report(1, Monitoring.SILENT);
    assertSparedFor(1, "warning", "refusal stale");

    stage.report(1, 0);
    assertCancelledAfter(3);
  }

  @Test
  void jobThatHasJustGoneBackToWorkIsSparedThoughItsWindowIsStillIdle() {
    stage.warnedJob();
    stage.pass(9);
    stage.report(1, 70);
    stage.pass(1);

    stage.round();

    assertSparedFor(0, "warning", "refusal working");
    assertThat(stage.actions(1).get(1).get("conclusion").asString()).isEqualTo("no-cpu-use");
  }

  @Test
  void incidentOnItsNodeStartsWindowAndGraceAfresh() {
    stage.warnedJob();
    stage.incident("\"nodes\": \"n2\", \"from\": \"%s\"".formatted(stage.now));
    stage.incident(
        "\"nodes\": \"n1\", \"from\": \"%s\", \"to\": \"%s\""
            .formatted(stage.now, stage.now.plusSeconds(60)));

    assertSparedFor(3, "warning", "refusal incident");
    assertCancelledAfter(3);
    assertThat(stage.story(1))
        .containsExactly("warning", "refusal incident", "warning", "cancellation");
  }

  @Test
  void suggestedIncidentHoldsUntilSomeoneHasDecided() {
    stage.warnedJob();
    Instant early = stage.jobs.get(0).start;
    long id =
        stage.incident("\"from\": \"%s\", \"to\": \"%s\"".formatted(early, early.plusSeconds(60)));
    stage.sql(
        "update incident set status = 'suggested', rule = 'stall', rule_set = '1', evidence = '{}' where id = "
            + id);
    assertSparedFor(2, "warning", "refusal incident");

    stage
        .api
        .json("POST", "/clusters/%s/incidents/%d/dismiss".formatted(stage.name, id), "{}")
        .is(200);
    assertCancelledAfter(3);
  }

  @Test
  void ownersRequestHoldsEvenIfItComesDuringTheLastLook() {
    stage.warnedJob();
    stage.slurm.beforeCheck = meanwhile("POST", "/clusters/" + stage.name + "/jobs/1/keep", "");
    assertSparedFor(5, "warning", "keep staff", "refusal kept");
  }

  @Test
  void hourlyCapLetsOneJobGoInEachHour() {
    stage.settings = new ActionSettings(1, 10, 100, 5, 2, Duration.ofMinutes(15));
    stage.job(0);
    stage.warnedJob();
    stage.rounds(6);
    assertThat(stage.slurm.cancelled).hasSize(1);
    assertThat(List.of(stage.story(1), stage.story(2))).contains(List.of("warning", "refusal cap"));

    stage.rounds(1);
    assertThat(stage.slurm.cancelled).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void openBreakerStartsWindowAndGraceAfresh() {
    stage.warnedJob();
    Census.Count all = new Census.Count(9, 9);
    stage
        .breakers()
        .weigh(stage.name, stage.breakers().of(stage.name).block(), new Census(all, all))
        .block();
    assertSparedFor(2, "warning", "refusal breaker");

    stage.breakers().close(stage.name, null, "admin").block();
    assertCancelledAfter(5);
  }

  @Test
  void switchStopsACancellationThatIsUnderWay() {
    stage.warnedJob();
    stage.slurm.beforeCheck = meanwhile("PUT", "/action-switch", "{\"stopped\": true}");
    assertSparedFor(2, "warning", "refusal stopped");

    stage.slurm.mend();
    stage.api.json("PUT", "/action-switch", "{\"stopped\": false}").is(200);
    assertCancelledAfter(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"OTHER_RUN", "ENDED", "UNREACHABLE"})
  void slurmMustConfirmTheRun(Canceller.Status answer) {
    stage.warnedJob();
    stage.slurm.status = answer;
    assertSparedFor(2, "warning", "refusal slurm");

    stage.slurm.mend();
    assertCancelledAfter(1);
  }

  @Test
  void noPolicyCancelsBeforeTheTimeThatAnotherHasPromised() {
    stage.warnedJob();
    stage.sql(
        "update action set cancel_after = cancel_after + interval '10 minutes' where cluster = '"
            + stage.name
            + "'");
    assertCancelledAfter(2);
  }

  private Supplier<Mono<Void>> meanwhile(String method, String path, String body) {
    return () ->
        Mono.fromFuture(
            CompletableFuture.runAsync(() -> stage.api.json(method, path, body).is(200)));
  }

  private void assertSparedFor(int rounds, String... story) {
    stage.rounds(rounds);
    assertThat(stage.slurm.cancelled).isEmpty();
    assertThat(stage.story(1)).containsExactly(story);
  }

  private void assertCancelledAfter(int rounds) {
    stage.rounds(rounds - 1);
    assertThat(stage.slurm.cancelled).isEmpty();
    stage.rounds(1);
    assertThat(stage.slurm.cancelled).containsExactly("1");
  }
}
