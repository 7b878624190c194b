package org.jobverdict.cli.realdata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Dumps of real clusters give the figures that a separate script worked out from them. */
class PublicDumpsTest {

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          sacct/habrok.psv, 100, 435633120
          sacct/peregrine.txt, 20, 16228662
          sacct/fox.txt, 122, 215003524
          sacct/xdmod-pozidriv.txt, 11704, 259143395
          sacct/gcm-multiline.txt, 2, 1154523136
          sacct/gcm-bad-utf8.psv, 2, 7311
          sacct/aalto.psv, 2, 25627
          sacct/jobstats-js1.psv, 7, 786481641
          sacct-json/sarc-21.08.json, 1, 345204
          sacct-json/sarc-22.05.json, 1, 11942688
          sacct-json/sarc-23.02.json, 1, 335413324
          sacct-json/sarc-23.11.json, 1, 408915904
          sacct-json/slurmweb-25.11-steps.json, 1, 31
          """)
  void totalsAgree(String file, int jobs, long coreSeconds) {
    List<JsonNode> verdicts = Shared.verdicts("data/" + file);

    assertThat(verdicts).hasSize(jobs);
    assertThat(
            verdicts.stream()
                .mapToLong(job -> job.get("cores").asLong() * job.get("elapsedSeconds").asLong())
                .sum())
        .isEqualTo(coreSeconds);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # file, job, cores, elapsed, CPU %, memory %, GPUs, GPU %
          habrok.psv, 7965768, 8, 55702, 12.58, 12.34, 1, 90
          habrok.psv, 7818766, 128, 110802, 99.31, 18.60, 0,
          habrok.psv, 8150389, 16, 248956, 13.72, 74.79, 2, 50
          habrok.psv, 8069225, 8, 31549, 74.44, 50.45, 1, 12
          habrok.psv, 7971484, 16, 233, 0.82, 1.03, 4, 0
          habrok.psv, 2296177, 448, 432024, , , 0,
          peregrine.txt, 20872560, 6, 111092, 100.01, 12.07, ,
          peregrine.txt, 20957017, 12, 249485, 99.98, 9.32, ,
          peregrine.txt, 20963999_982, 8, 3421, 14.10, 12.61, ,
          peregrine.txt, 21085537, 80, 76132, , , ,
          fox.txt, 1955319, 24, 82811, 28.00, 4.83, 1,
          fox.txt, 1956882, 24, 14183, 25.23, 98.07, 1,
          fox.txt, 1956438, 24, 3621, 0.00, 0.03, 1,
          xdmod-pozidriv.txt, 977669, 12, 679179, , , 0,
          xdmod-pozidriv.txt, 982221, 24, 390266, , , 0,
          gcm-multiline.txt, 201729, 12288, 79396, 15.81, 0.00, 1024,
          gcm-multiline.txt, 201844, 2048, 87356, 31.44, , 256,
          gcm-bad-utf8.psv, 3557891, 1, 99, 1.12, 0.00, 8,
          gcm-bad-utf8.psv, 3557892, 1, 7212, 104.58, 3.63, 1,
          aalto.psv, 43974388, 2, 12805, 0.06, 10.26, ,
          aalto.psv, 43977780, 1, 17, 4.73, 0.21, ,
          jobstats-js1.psv, 6196869, 720, 1088199, 4.98, 0.86, ,
          jobstats-js1.psv, 45352405, 1, 27738, 99.53, 39.09, 1,
          jobstats-js1.psv, 46044267, 12, 83124, 96.25, 86.42, 2,
          jobstats-js1.psv, 8205048, 80, 146, 4.64, 1.13, 0,
          jobstats-js1.psv, 8197399, 1, 18203, 95.41, 9.46, 1, 29.40
          jobstats-js1.psv, 8189521, 28, 68687, 10.48, 26.28, 4, 3.50
          """)
  void figuresAgree(
      String file,
      String id,
      int cores,
      long elapsed,
      Double cpu,
      Double memory,
      Integer gpus,
      Double gpu) {
    JsonNode verdict = Shared.verdict("data/sacct/" + file, id);

    assertThat(verdict.get("cores").asInt()).isEqualTo(cores);
    assertThat(verdict.get("elapsedSeconds").asLong()).isEqualTo(elapsed);
    assertThat(verdict.get("gpus").toString()).isEqualTo(String.valueOf(gpus));
    Shared.assertFigure(verdict, "cpuPercent", cpu, 0.011);
    Shared.assertFigure(verdict, "memoryPercent", memory, 0.011);
    Shared.assertFigure(verdict, "gpuPercent", gpu, 0.011);
  }

  @ParameterizedTest
  @CsvSource({"45352405, 1.02", "46044267, 11.12", "8197399, 99.82", "8189521, 30.15", "8205464,"})
  void gpuMemoryComesFromTheSummary(String id, Double percent) {
    Shared.assertFigure(
        Shared.verdict("data/sacct/jobstats-js1.psv", id), "gpuMemoryPercent", percent, 0.011);
  }

  @Test
  void fourColumnsShowNothingButFailuresAtLaunch() {
    assertThat(Shared.verdicts("data/sacct/gcm-few-columns.psv"))
        .hasSize(306)
        .allMatch(job -> job.get("cores").isNull())
        .filteredOn(job -> !job.get("outcome").asString().equals("unknown"))
        .map(job -> job.get("id").asString() + " " + job.get("conclusion").asString())
        .containsExactlyInAnyOrder("39627090_631 launch-error", "39632598 launch-error");
  }

  @Test
  void aJobMeasuredOnOneOfItsTwentyNodesIsAdvisedNotAccused() {
    JsonNode verdict = Shared.verdict("data/sacct/jobstats-js1.psv", "6196869");

    assertThat(verdict.get("outcome").asString()).isEqualTo("unknown");
    assertThat(verdict.get("missing").toString()).isEqualTo("[\"cpu\"]");
    assertThat(verdict.get("conclusions"))
        .isNotEmpty()
        .allMatch(each -> each.get("kind").asString().equals("advice"));
  }

  @Test
  void theseAloneOfHabroksJobsAreAccused() {
    Map<String, String> accused =
        Shared.verdicts("data/sacct/habrok.psv").stream()
            .filter(job -> job.get("outcome").asString().equals("inefficient"))
            .collect(
                Collectors.toMap(
                    job -> job.get("id").asString(), job -> job.get("conclusion").asString()));

    assertThat(accused)
        .containsOnly(
            entry("7939708", "launch-error"),
            entry("7961058", "no-gpu-use"),
            entry("7971484", "no-gpu-use"),
            entry("8069225", "low-gpu-use"),
            entry("7425304_67", "serial-on-many-cores"),
            entry("8168940", "no-cpu-use"),
            entry("7482441", "idle-cores"),
            entry("8181476_31", "idle-cores"),
            entry("7216821_144", "low-cpu-use"),
            entry("7216823_40", "low-cpu-use"),
            entry("7477551_121", "low-cpu-use"));
  }
}
