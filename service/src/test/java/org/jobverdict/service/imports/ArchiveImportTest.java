package org.jobverdict.service.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ArchiveImportTest {
  private static final String META =
      """
      {"jobId": 5, "user": "u", "jobState": "completed", "startTime": 1700000000, "duration": 3600,
       "shared": "none", "numHwthreads": 8, "resources": [{"hostname": "a"}]}\
      """;
  private static final String DATA =
      """
      {"cpu_user": {"node": {"timestep": 1800, "series": [{"hostname": "a", "data": [1, 2]}]}},
       "rapl_power": {"node": {"timestep": 1800, "series": [{"hostname": "a", "data": [400, 600]}]}}}\
      """;

  @Test
  void aTarOfAClusterCockpitJobIsStoredWithItsUseAndEnergy(@TempDir Path root) throws Exception {
    Path job = Files.createDirectories(root.resolve("c/0/005/1700000000"));
    Files.writeString(job.resolve("meta.json"), META);
    Files.writeString(job.resolve("data.json"), DATA);
    Process tar = new ProcessBuilder("tar", "czf", "-", "c").directory(root.toFile()).start();
    byte[] body = tar.getInputStream().readAllBytes();
    assertThat(tar.waitFor()).isZero();

    Api api = Api.admin(TestService.shared());
    JsonNode answer =
        api.send("POST", "/clusters/cockpit/imports", BodyPublishers.ofByteArray(body))
            .is(200)
            .json();

    assertThat(answer.get("stored").asInt()).isOne();
    JsonNode verdict = Api.JSON.readTree(api.verdicts("cockpit").get(0));
    assertThat(verdict.get("conclusion").asString()).isEqualTo("no-cpu-use");
    assertThat(verdict.at("/energy/kwh").asDouble()).isEqualTo(0.5);
    assertThat(api.get("/clusters/cockpit/jobs", "Accept", "text/csv").response().body())
        .endsWith(",0.5,\r\n");
  }

  @Test
  void evaluateTellsThatAJobCameWithoutItsSeries() {
    Api.Answer answer = Api.admin(TestService.shared()).post("/evaluate", META).is(200);

    assertThat(answer.header("Jobverdict-Rejected")).isEqualTo("0");
    assertThat(answer.header("Jobverdict-Warning")).contains("no data.json is beside it");
  }
}
