package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.service.Api;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.mail.Postbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WarningsTest {
  private final Stage stage = new Stage();

  @AfterEach
  void clear() {
    stage.close();
  }

  @Test
  void idleJobIsWarnedTwiceThenCancelledAndItsBusyNeighbourLeftAlone() {
    stage.job(0).name = "a\nBcc: x@example.org <b>$(id)";
    stage.job(100);
    stage.amend("{\"warnings\": 2}");
    stage.arm();
    stage.rounds(1);
    Instant deadline = stage.now.plus(Duration.ofMinutes(40));
    stage.rounds(3);
    assertThat(stage.story(1)).containsExactly("warning", "warning");

    stage.rounds(3);

    assertThat(stage.slurm.cancelled).containsExactly("1");
    assertThat(stage.story(1)).containsExactly("warning", "warning", "cancellation");
    assertThat(stage.story(2)).isEmpty();
    assertThat(stage.mails())
        .extracting(Postbox.Received::subject)
        .containsExactly(
            "Job 1 on " + stage.name + ": The cores were hardly used",
            "Second warning: Job 1 on " + stage.name + ": The cores were hardly used",
            "Job 1 on " + stage.name + " was cancelled: The cores were hardly used");
    Postbox.Received first = stage.mails().get(0);
    assertThat(first.text())
        .contains(
            "CPU use: 0.0 %",
            "over 30 minutes", "Check in its output", "warned once more", "/jobs/1")
        .contains(
            DateTimeFormatter.ofPattern("HH:mm").format(deadline.atZone(ZoneId.of("Asia/Tokyo")))
                + " Asia/Tokyo");
    assertThat(first.to()).hasSize(1);
    assertThat(first.text()).contains("(a Bcc: x@example.org <b>$(id))");
    assertThat(first.html()).contains("&lt;b&gt;$(id)").doesNotContain("<b>");
    assertThat(stage.mails().get(2).text()).contains("explain --cluster=" + stage.name + " 1");
    JsonNode cancellation = stage.actions(1).get(2);
    assertThat(cancellation.get("time").asString()).isEqualTo(deadline.toString());
    assertThat(cancellation.at("/evidence/to").asString()).isEqualTo(deadline.toString());
    assertThat(cancellation.at("/evidence/ruleSet").asString()).isNotEmpty();
    assertThat(cancellation.get("secondsLeft").asLong())
        .isEqualTo(Duration.ofMinutes(21 * 60 - 50).toSeconds());
  }

  @Test
  void warningMovesTheVerdictUpInTheStream() {
    stage.job(0);
    stage.arm();
    Watch watch = stage.watch();
    Supplier<Long> number =
        () -> stage.bean(StoredRuns.class).running(stage.name).blockFirst().verdictNumber();
    Api.eventually(
        () -> stage.api.get("/clusters/" + stage.name + "/jobs/1/metrics").json(),
        metrics -> !metrics.get("due").asBoolean());
    long before = number.get();

    watch.round(stage.name).block();

    assertThat(number.get()).isGreaterThan(before);
  }

  @Test
  void policyThatOnlyWarnsDoesSoOnceForARun() {
    stage.amend("{\"cancel\": false}");
    stage.warnedJob();
    stage.report(1, 100);
    stage.rounds(1);
    stage.report(1, 0);
    stage.rounds(7);

    assertThat(stage.story(1)).containsExactly("warning");
    assertThat(stage.mails().get(0).text()).contains("only warns").doesNotContain("/keep");
  }

  @Test
  void jobThatRecoversNeedsANewWindowAndANewWarning() {
    stage.warnedJob();
    stage.report(1, 100);
    stage.rounds(1);
    stage.report(1, 0);
    stage.rounds(4);

    assertThat(stage.story(1)).containsExactly("warning", "recovery", "warning");
    assertThat(stage.slurm.cancelled).isEmpty();
  }

  @Test
  void warningLapsesWhileNobodyWatches() {
    stage.warnedJob();
    stage.pass(120);
    stage.rounds(1);

    assertThat(stage.story(1)).containsExactly("warning", "warning");
  }

  @Test
  void warningOfAnEarlierRunOrOnMilderTermsDoesNotCount() {
    stage.warnedJob();
    stage.amend("{\"grace\": \"PT15M\"}");
    stage.arm();
    stage.rounds(2);
    assertThat(stage.story(1)).containsExactly("warning", "warning");

    JobRecord.Builder first = stage.jobs.get(0);
    JobRecord.Builder second = first.build().toBuilder();
    first.state = JobState.REQUEUED;
    second.submit = stage.now.minus(Duration.ofHours(1));
    second.start = second.submit;
    stage.jobs.add(second);
    stage.rounds(1);

    assertThat(stage.story(1)).containsExactly("warning", "warning", "warning");
  }

  @Test
  void oneUsersManyJobsMakeFewMails() {
    stage.settings = new ActionSettings(10, 2, 100, 5, 2, Duration.ofMinutes(15));
    IntStream.range(0, 5).forEach(each -> stage.job(0));
    stage.arm();
    stage.rounds(2);

    assertThat(stage.mails()).hasSize(2);
    assertThat(IntStream.rangeClosed(1, 5).mapToObj(stage::story))
        .filteredOn(List.of("refusal cap")::equals)
        .hasSize(3);
  }

  @Test
  void waitingWarningIsHeldAndThenWithdrawnWhenTheSwitchStopsAll() {
    Postbox.shared().stop();
    stage.job(0);
    stage.arm();
    stage.round();
    stage.api.json("PUT", "/action-switch", "{\"stopped\": true}").is(200);
    Mail waiting =
        stage.bean(Outbox.class).find(stage.actions(1).get(0).get("mail").asLong()).block();
    assertThat(stage.bean(WarningGate.class).holds(waiting).block()).isTrue();

    Postbox.shared().start();
    stage.rounds(1);

    assertThat(stage.story(1)).containsExactly("warning", "refusal stopped");
    assertThat(stage.mails()).isEmpty();
  }

  @Test
  void usersSeeWhatWasDoneToTheirOwnJobsAndNoRehearsal() {
    stage.job(0);
    stage.rounds(1);
    stage.arm();
    stage.rounds(1);
    String path = "/clusters/" + stage.name + "/actions";

    assertThat(stage.api.ids(path)).hasSize(2);
    assertThat(stage.api.ids(path + "?rehearsal=true&kind=warning")).hasSize(1);
    assertThat(stage.api.as("user", stage.user).ids(path))
        .isEqualTo(stage.api.ids(path + "?rehearsal=false"));
    assertThat(stage.api.as("user", "other").ids(path)).isEmpty();
  }
}
