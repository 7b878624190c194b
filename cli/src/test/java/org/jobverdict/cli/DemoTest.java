package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.sacct.SacctColumns;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The sample data, and what the README says about it. */
class DemoTest {
  @Test
  void demoShowsEveryProblemAndEveryOutcome() {
    Run run = Run.of("evaluate", "--format", "json", Run.DEMO);

    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
    assertThat(run.verdicts()).hasSize(300);
    assertThat(with(run, "inefficient").stream().map(job -> job.get("conclusion").asString()))
        .contains(
            "idle-interactive",
            "idle-jupyter",
            "launch-error",
            "wrong-gpu-launch",
            "no-gpu-use",
            "low-gpu-use",
            "serial-on-many-cores",
            "no-cpu-use",
            "idle-cores",
            "low-cpu-use");
    assertThat(with(run, "efficient")).hasSizeGreaterThan(200);
    assertThat(with(run, "excused")).isNotEmpty();
    assertThat(with(run, "unknown")).isNotEmpty();
  }

  @Test
  void jsonLinesDemoIsJudged() {
    Run run = Run.of("evaluate", "--format=json", Run.ROOT.resolve("sample-data/demo.jsonl"));

    assertThat(run.err()).isEmpty();
    assertThat(run.verdicts().stream().map(job -> job.get("outcome").asString()))
        .containsExactly("efficient", "inefficient", "inefficient", "efficient", "unknown");
  }

  @Test
  void readmeShowsRealOutput() throws IOException {
    Matcher shown = Pattern.compile("(?s)```text\n(.*?)```").matcher(readme());
    assertThat(shown.find()).isTrue();

    assertThat(Run.of("evaluate", "--timezone=UTC", Run.DEMO).out()).startsWith(shown.group(1));
  }

  @Test
  void readmeAsksSacctForTheBestColumns() throws IOException {
    assertThat(readme()).contains("--format=" + String.join(",", SacctColumns.BEST) + " ");
  }

  private static String readme() throws IOException {
    return Files.readString(Run.ROOT.resolve("README.md"));
  }

  private static List<JsonNode> with(Run run, String outcome) {
    return run.verdicts().stream()
        .filter(v -> v.get("outcome").asString().equals(outcome))
        .toList();
  }
}
