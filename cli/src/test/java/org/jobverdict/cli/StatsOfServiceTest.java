package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jobverdict.sample.DemoCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsOfServiceTest {
  private static final String BASE = "/api/v1/clusters/demo";
  private static final String ZONE = "America/St_Johns";

  @Test
  void theCommandsPrintWhatTheServiceAnswers(@TempDir Path dir) throws Exception {
    StringWriter jobs = new StringWriter();
    DemoCluster.write(1000, 1, jobs);
    // The invented jobs start on 2 March; this moves that day's into another month.
    String dump = jobs.toString().replace("2026-03-02T", "2026-02-28T");
    try (ServeProcess service = ServeProcess.start(dir, Map.of())) {
      assertThat(service.post(BASE + "/imports?timezone=" + ZONE, dump).statusCode())
          .isEqualTo(200);

      for (String by : List.of("user", "account", "cluster")) {
        Run printed =
            Run.piping(dump, "stats", "-", "--format=json", "--timezone=" + ZONE, "--by=" + by);
        List<String> served = new ArrayList<>();
        for (String name :
            printed.verdicts().stream().map(row -> row.get(by).asString()).distinct().toList()) {
          String owner = by.equals("cluster") ? "" : "/" + by + "s/" + name;
          served.addAll(service.get(BASE + owner + "/stats?format=ndjson").body().lines().toList());
        }

        assertThat(printed.out()).contains("\"2026-02\"", "\"2026-03\"");
        assertThat(printed.out().lines()).containsExactlyElementsOf(served);
      }
      assertSameQueueReport(service, dump, "format=json");
      assertSameQueueReport(
          service, dump, "format=json", "from=2026-02-28T10:00:00", "step=P1D", "cores=9000");
      assertSameQueueReport(
          service, dump, "format=csv", "from=2026-03", "to=2026-03-03T12:30:00", "nodes=90");
    }
  }

  private static void assertSameQueueReport(ServeProcess service, String dump, String... settings)
      throws Exception {
    List<String> words = new ArrayList<>(List.of("report", "-", "--timezone=" + ZONE));
    List.of(settings).forEach(setting -> words.add("--" + setting));
    Run printed = Run.piping(dump, words.toArray());

    assertThat(printed.out()).contains("jobsSubmitted").doesNotContain("\"jobsSubmitted\":0");
    assertThat(service.get(BASE + "/queue-report?" + String.join("&", settings)).body().lines())
        .containsExactlyElementsOf(printed.out().lines().toList());
  }
}
