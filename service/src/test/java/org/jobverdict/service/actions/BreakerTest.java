package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.jobverdict.service.mail.Postbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BreakerTest {
  private final Stage stage = new Stage();

  @AfterEach
  void clear() {
    stage.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 6})
  void monitoringThatReportsZeroForEveryJobOpensItAndNobodyIsMailed(int jobs) {
    IntStream.range(0, jobs).forEach(each -> stage.job(100));
    stage.arm();
    stage.rounds(1);
    assertThat(breaker().get("open").asBoolean()).isFalse();

    IntStream.rangeClosed(1, jobs).forEach(job -> stage.report(job, 0));
    stage.rounds(7);

    assertThat(stage.slurm.cancelled).isEmpty();
    assertThat(stage.mails()).isEmpty();
    assertThat(stage.story(1)).containsExactly("refusal breaker");
    assertThat(breaker().get("cause").asString()).startsWith(jobs + " of " + jobs);
    assertThat(Postbox.shared().messages(Postbox.ADMINS))
        .extracting(Postbox.Received::subject)
        .containsOnlyOnce("The breaker of " + stage.name + " has opened");

    IntStream.rangeClosed(1, jobs).forEach(job -> stage.report(job, 100));
    stage.rounds(2);
    assertThat(breaker().get("open").asBoolean()).isTrue();
    assertThat(stage.api.json("POST", path() + "/close", "{\"toleratedPercent\": 0}").problem(422))
        .contains("1 to 100");
    assertThat(stage.api.json("POST", path() + "/close", "").is(200).json().get("open").asBoolean())
        .isFalse();
    assertThat(stage.api.json("POST", path() + "/close", "").problem(409)).contains("not open");
  }

  @Test
  void closedOverALastingFaultItOpensAgainBeforeAnyWarning() {
    stage.job(0);
    stage.warnedJob();
    stage.breakers().close(stage.name, null, "admin").block();
    stage.rounds(1);
    assertThat(breaker().get("open").asBoolean()).isFalse();

    stage.rounds(4);

    assertThat(breaker().get("open").asBoolean()).isTrue();
    assertThat(stage.mails()).isEmpty();
  }

  @Test
  void toleratedShareHoldsUntilTheShareIsUsualAgain() {
    stage.job(0);
    stage.warnedJob();
    stage.breakers().close(stage.name, 100, "admin").block();
    stage.rounds(3);
    assertThat(stage.mails()).hasSize(2);

    stage.report(1, 100);
    stage.rounds(1);

    assertThat(breaker().get("toleratedPercent").isNull()).isTrue();
  }

  @Test
  void draftWhoseWindowMeasuresNothingDoesNotBlindIt() {
    String draft =
        "{\"id\": \"%1$s-draft\", \"clusters\": [\"%1$s\"], \"conclusions\": [\"no-cpu-use\"], \"window\": \"30s\"}";
    stage.api.json("POST", "/policies", draft.formatted(stage.name)).is(201);
    stage.bean(Monitoring.class).lagSeconds = 40;
    stage.job(0);
    stage.warnedJob();
    stage.api.json("DELETE", "/policies/" + stage.name + "-draft", "").is(204);

    assertThat(stage.story(1)).containsExactly("refusal breaker");
  }

  @Test
  void seriesTooLateForTheShortWindowDoNotBlindIt() {
    stage.bean(Monitoring.class).lagSeconds = 150;
    stage.job(0);
    stage.warnedJob();

    assertThat(stage.story(1)).containsExactly("refusal breaker");
  }

  private String path() {
    return "/clusters/" + stage.name + "/breaker";
  }

  private JsonNode breaker() {
    return stage.api.get(path()).is(200).json();
  }
}
