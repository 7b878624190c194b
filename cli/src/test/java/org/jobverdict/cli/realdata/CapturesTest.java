package org.jobverdict.cli.realdata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Captures from a real Slurm agree with what the jobs themselves recorded of their CPU time. */
class CapturesTest {
  private static final String CAPTURES = "slurm/captures/";

  /** A null percentage is one for which Slurm has no data, or that is undefined. */
  private record Truth(String id, String state, int cores, int seconds, Double cpuPercent) {}

  // Slurm itself undercounts 20 (a detached process) and 21 (a killed child): these are its
  // figures.
  private static final List<Truth> TRUTHS =
      List.of(
          new Truth("1", "TIMEOUT", 1, 88, 0.0),
          new Truth("2", "COMPLETED", 2, 16, 79.0),
          new Truth("3", "COMPLETED", 2, 16, 0.0),
          new Truth("4", "FAILED", 1, 1, 0.0),
          new Truth("5", "COMPLETED", 2, 16, 47.0),
          new Truth("6", "COMPLETED", 2, 13, null),
          new Truth("7", "COMPLETED", 2, 11, 0.0),
          new Truth("8_0", "COMPLETED", 1, 9, 88.0),
          new Truth("8_1", "COMPLETED", 1, 8, 0.0),
          new Truth("8_2", "FAILED", 1, 0, null),
          new Truth("10", "COMPLETED", 1, 4, 0.0),
          new Truth("11", "COMPLETED", 1, 9, 0.0),
          new Truth("13+0", "COMPLETED", 1, 10, 99.0),
          new Truth("13+1", "COMPLETED", 2, 10, 0.0),
          new Truth("15", "COMPLETED", 2, 10, 50.0),
          new Truth("16", "COMPLETED", 1, 5, 0.0),
          new Truth("17", "CANCELLED", 2, 9, 48.0),
          new Truth("20", "COMPLETED", 1, 10, 0.1),
          new Truth("21", "CANCELLED", 1, 8, 87.5),
          new Truth("22", "NODE_FAIL", 1, 8, null),
          new Truth("23", "COMPLETED", 1, 0, null));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sacct-fields.txt",
        "sacct-fields-duplicates.txt",
        "sacct-fields-unit-separator.txt",
        "sacct-all.txt",
        "sacct.json",
        "rest-slurmdb-jobs.json"
      })
  void everyFormatTellsTheTruth(String file) {
    for (Truth truth : TRUTHS) {
      JsonNode verdict = Shared.verdict(CAPTURES + file, truth.id());

      assertThat(verdict.get("state").asString()).as(truth.id()).isEqualTo(truth.state());
      assertThat(verdict.get("cores").asInt()).as(truth.id()).isEqualTo(truth.cores());
      assertThat(verdict.get("elapsedSeconds").asInt()).as(truth.id()).isEqualTo(truth.seconds());
      Shared.assertFigure(verdict, "cpuPercent", truth.cpuPercent(), 1);
    }
    assertThat(Shared.verdict(CAPTURES + file, "10").get("name").asString())
        .isEqualTo("a|b c Расчёт");
    assertThat(Shared.verdict(CAPTURES + file, "11").get("gpus").asInt()).isEqualTo(2);
    assertThat(Shared.verdict(CAPTURES + file, "7").get("tags").toString()).contains("interactive");
    assertThat(Shared.verdict(CAPTURES + file, "13+1").get("tags").toString())
        .doesNotContain("interactive");
    // 104 MiB of 1000, where seff doubles the busy task's.
    Shared.assertFigure(Shared.verdict(CAPTURES + file, "15"), "memoryPercent", 10.4, 0.1);
    assertThat(Shared.verdicts(CAPTURES + file))
        .filteredOn(job -> job.get("outcome").asString().equals("inefficient"))
        .map(job -> job.get("id").asString() + " " + job.get("conclusion").asString())
        .containsExactlyInAnyOrder("1 no-cpu-use", "4 launch-error", "8_2 launch-error");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sacct-fields-duplicates.txt", "sacct.json"})
  void bothRunsOfARequeuedJobAreThere(String file) {
    List<JsonNode> runs =
        Shared.verdicts(CAPTURES + file).stream()
            .filter(job -> job.get("id").asString().equals("16"))
            .toList();

    assertThat(runs)
        .map(job -> job.get("state").asString())
        .containsExactly("REQUEUED", "COMPLETED");
    Shared.assertFigure(runs.get(0), "cpuPercent", 100.0, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sacct-fields-allocations.txt", "sacct-default.txt"})
  void aDumpWithoutUsageShowsNoJobAsIdle(String file) {
    for (Truth truth : TRUTHS) {
      JsonNode verdict = Shared.verdict(CAPTURES + file, truth.id());

      assertThat(verdict.get("state").asString()).isEqualTo(truth.state());
      assertThat(verdict.get("cores").asInt()).isEqualTo(truth.cores());
      Shared.assertFigure(verdict, "cpuPercent", null, 0);
    }
  }

  @Test
  void aBusyRunningJobIsNotCalledIdle() {
    Shared.assertFigure(
        Shared.verdict(CAPTURES + "live-sacct-fields.txt", "17"), "cpuPercent", null, 0);
  }

  @Test
  void heldJobsNeverStarted() {
    assertThat(Shared.verdicts(CAPTURES + "sacct-fields-never-started.txt"))
        .map(job -> job.get("id").asString() + " " + job.get("missing"))
        .containsExactly("18 [\"not-started\"]", "19_[1-5%2] [\"not-started\"]");
  }
}
