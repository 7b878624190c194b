package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.jobverdict.service.Answer;
import org.jobverdict.service.remote.SourceFault;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class KeepingTest {
  private final Stage stage = new Stage();

  @AfterEach
  void clear() {
    stage.close();
  }

  @Test
  void openingTheLinkChangesNothing() {
    stage.warnedJob();

    assertThat(link("GET").is(200).body()).contains("Keep job 1?", "<form method=\"post\">");
    link("HEAD").is(200);
    stage.rounds(1);

    assertThat(stage.slurm.cancelled).containsExactly("1");
    assertThat(link("POST").is(409).body()).contains("cancelled already");
  }

  @Test
  void buttonKeepsTheJobForTheRestOfItsRun() {
    stage.warnedJob();

    assertThat(link("POST").is(200).body()).contains("Job 1 is kept");
    link("POST").is(200);
    stage.rounds(6);

    assertThat(stage.story(1)).containsExactly("warning", "keep owner", "refusal kept");
    assertThat(link("GET").body()).contains("Job 1 is kept").doesNotContain("<form");
    assertThat(Answer.to(stage.service, "POST /keep?secret=guess", null, null).is(404).body())
        .contains("not known");
  }

  @Test
  void wherePolicyForbidsItOnlyStaffCanKeepAJob() {
    stage.amend("{\"ownerMayKeep\": false}");
    stage.job(100);
    stage.job(0);
    stage.arm();
    stage.rounds(2);
    String jobs = "/clusters/" + stage.name + "/jobs/";

    assertThat(stage.mails().get(0).text()).doesNotContain("keep");
    assertThat(stage.api.as("user", stage.user).post(jobs + "2/keep", "").problem(409))
        .contains("does not let");
    stage.api.as("user", "other").post(jobs + "2/keep", "").problem(404);
    assertThat(stage.api.post(jobs + "1/keep", "").problem(409)).contains("no warning");
    assertThat(stage.api.as("user", stage.user).get(jobs + "2/keep").is(200).json().toString())
        .contains("\"possible\":false", "does not let");
    stage.api.as("user", "other").get(jobs + "2/keep").problem(404);
    assertThat(stage.api.get(jobs + "2/keep").is(200).json().toString())
        .contains("\"possible\":true");
    stage.api.as("support", "").post(jobs + "2/keep", "").is(200);
    assertThat(stage.api.get(jobs + "2/keep").is(200).json().toString())
        .contains("\"possible\":false", "Staff kept the job.");
    stage.rounds(1);

    assertThat(stage.story(2)).containsExactly("warning", "keep staff", "refusal kept");
  }

  @Test
  void jobThatSlurmFailedToCancelCanBeKeptBeforeTheNextRequest() {
    stage.warnedJob();
    stage.slurm.beforeCancel = () -> Mono.error(new SourceFault("scancel failed", "get the right"));
    stage.rounds(1);
    Action warning = stage.bean(Actions.class).taken(stage.name, List.of("1")).blockFirst();

    assertThatThrownBy(() -> stage.keeping().keepByLink(warning).block())
        .hasMessageContaining("too late");
    stage.pass(2);
    stage.keeping().keepByLink(warning).block();
    stage.slurm.mend();
    stage.rounds(1);

    assertThat(stage.slurm.cancelled).isEmpty();
    assertThat(stage.story(1))
        .containsExactly("warning", "refusal slurm", "keep owner", "refusal kept");
  }

  private Answer link(String method) {
    return Answer.to(stage.service, method + " " + stage.mails().get(0).path("/keep"), null, null);
  }
}
