package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jobverdict.facts.job.LaunchMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The terms of the shipped policies, under the default settings and rules. */
class ShippedPoliciesTest {
  private final Stage stage = new Stage();

  @AfterEach
  void clear() {
    stage.close();
  }

  @Test
  void idleGpuIsCancelledButNotOneThatWorksOrIsUnmeasuredOrIsBeingLoaded() {
    List.of(0, 0, 0, 80, 80).forEach(stage::gpuJob);
    armAs("idle-gpus");
    stage.report(2, "gpu", Monitoring.SILENT);
    stage.pass(10);
    for (int hour = 0; hour < 2; hour++) {
      stage.round();
      stage.deliver();
      stage.pass(57);
      stage.report(3, "gpu-memory-bytes", hour * 1.5e9);
      stage.pass(3);
    }
    stage.round();

    assertThat(stage.story(1)).containsExactly("warning", "warning", "cancellation");
    assertThat(stage.story(3)).containsExactly("warning", "warning", "refusal working");
    assertThat(List.of(stage.story(2), stage.story(4))).allMatch(List::isEmpty);
  }

  @Test
  void idleSessionIsCancelledButNeitherABusyOneNorAnIdleBatchJob() {
    stage.job(0).launchMode = LaunchMode.INTERACTIVE;
    stage.job(10).launchMode = LaunchMode.INTERACTIVE;
    stage.job(0).launchMode = LaunchMode.BATCH;
    armAs("idle-interactive");
    stage.rounds(6);
    assertThat(stage.story(1)).containsExactly("warning");
    stage.rounds(1);

    assertThat(stage.slurm.cancelled).containsExactly("1");
    assertThat(stage.mails()).hasSize(2);
  }

  private void armAs(String shipped) {
    JsonNode terms = stage.api.get("/policies/" + shipped).is(200).json();
    stage.amend(
        terms
            .asObject()
            .retain("conclusions", "minimumRunTime", "window", "warnings", "grace", "cancel")
            .toString());
    stage.arm();
  }
}
