package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.Run.HEADER;
import static org.jobverdict.cli.Run.row;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jobverdict.cli.terminal.Surroundings;
import org.jobverdict.sample.DemoCluster;
import org.junit.jupiter.api.Test;

class EvaluateOutputTest {
  private static final String FOUR_JOBS =
      HEADER + row(1, "u1", 90) + row(2, "u1", 40) + row(3, "u2", 20) + row(4, "u2", 0);

  @Test
  void tableAddsUpOutcomesAndWaste() {
    Run run = Run.piping(FOUR_JOBS, "evaluate", "-");

    assertThat(run.words())
        .containsSubsequence(
            "4 jobs of 2 users",
            "efficient 1 25 % 100 25 %",
            "inefficient 2 50 % 200 50 %",
            "unknown 1 25 % 100 25 %",
            "all 4 100 % 400 100 %",
            "140 core-hours (35 % of all)",
            "idle-cores 1 80",
            "low-cpu-use 1 60",
            "u2 2 1 80 idle-cores u1 2 1 60 low-cpu-use",
            "3 u2 work 10 20 % 80 idle-cores",
            "./jobverdict explain 3 FILE...",
            "1 100 no CPU time was recorded",
            "Columns to add");
    assertThat(run.out()).doesNotContain("GPU-h", "\u001b");
  }

  @Test
  void worstJobsIncludeThoseThatWastedGpusButFewCores() {
    StringBuilder input = new StringBuilder(gpuJob("gpu-job", 0));
    for (int id = 0; id < 20; id++) {
      input.append("{\"id\":\"wide" + id + "\",\"elapsedSeconds\":36000,\"cores\":" + (100 + id));
      input.append(",\"gpus\":0,\"metrics\":{\"cpu\":20}}\n");
    }

    Run run = Run.piping(input.toString(), "evaluate", "-");

    assertThat(run.out())
        .containsSubsequence("Worst jobs (10 of 21)", "wide19", "wide11", "gpu-job")
        .doesNotContain("wide10");
  }

  @Test
  void hoursThatAreNotKnownAreNotShownAsZero() {
    Run run = Run.piping("JobID|State|Elapsed\n1|COMPLETED|01:00:00\n", "evaluate", "-");

    assertThat(run.words())
        .contains("all 1 100 % ?", "leave out 1 job of unknown size", "No job could be judged.");
  }

  @Test
  void tableFitsAHundredColumnsWhateverTheNames() {
    String input = HEADER + row(1, "u".repeat(250), 20).replace("work", "w".repeat(300));

    for (Run run : List.of(Run.piping(input, "evaluate", "-"), Run.of("evaluate", Run.DEMO))) {
      assertThat(run.out().lines()).isNotEmpty().allMatch(line -> line.length() <= 100);
    }
  }

  @Test
  void numbersIgnoreTheLocale() {
    Locale before = Locale.getDefault();
    String expected = Run.of("evaluate", Run.DEMO).out();
    try {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      assertThat(Run.of("evaluate", Run.DEMO).out()).isEqualTo(expected);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void verdictsComeInInputOrderAcrossBatches() throws IOException {
    StringWriter dump = new StringWriter();
    DemoCluster.write(3000, 7, dump);
    List<String> ids =
        dump.toString()
            .lines()
            .skip(1)
            .map(line -> line.substring(0, line.indexOf('|')))
            .filter(id -> !id.contains("."))
            .toList();

    assertThat(Run.piping(dump.toString(), "evaluate", "--format=json", "-").ids()).isEqualTo(ids);
    assertThat(Run.piping(dump.toString(), "evaluate", "--format=csv", "-").out())
        .hasLineCount(3001)
        .startsWith("cluster,id,")
        .containsOnlyOnce("cluster,id,");
  }

  @Test
  void warnsOnlyWhenEveryGpuJobShowsZero() {
    String idle = gpuJob("1", 0) + gpuJob("2", 0);

    assertThat(errorsOf(idle)).contains("every measured GPU job (2 jobs) shows 0 %");
    assertThat(errorsOf(idle + gpuJob("3", 50))).isEmpty();
    assertThat(errorsOf(gpuJob("1", 0))).isEmpty();
  }

  @Test
  void warnsWhenNoJobHasCpuTimeAndHintsBesideJson() {
    assertThat(errorsOf(HEADER + row(1, "u1", 0)))
        .contains("no job has any CPU time", "hint: add ");
    assertThat(errorsOf(FOUR_JOBS)).doesNotContain("no job has any CPU time");
  }

  @Test
  void controlCharactersAndBidiMarksNeverComeOutRaw() {
    String escaped = "a\\u001b[2J\\u009b\\u202e\\rЖ";
    String input =
        gpuJob("1", 0).replace("{\"id", "{\"name\":\"X\",\"user\":\"X\",\"id".replace("X", escaped))
            + "{\"id\":\"2\",\"state\":\""
            + escaped
            + "\"}\n";

    for (String command : List.of("evaluate", "evaluate --format=csv", "explain 1")) {
      Run run = Run.piping(input, (Object[]) (command + " -").split(" "));
      assertThat(run.out()).contains("a\\u001b[2J");
      assertThat(run.out() + run.err()).doesNotContainPattern("[\u001b\u009b\u202e\r]");
    }
    Run json = Run.piping(input, "evaluate", "--format=json", "-");
    assertThat(json.out()).contains("Ж").doesNotContainPattern("[\u001b\u009b\u202e\r]");
    assertThat(json.verdicts().get(0).get("name").asString())
        .isEqualTo("a\u001b[2J\u009b\u202e\rЖ");
  }

  @Test
  void colorFollowsTheTerminalTheVariableAndTheFlag() {
    Surroundings terminal = new Surroundings(Map.of(), true, true, "jobverdict");
    Surroundings noColor = new Surroundings(Map.of("NO_COLOR", "1"), true, true, "jobverdict");

    assertThat(Run.in(terminal, FOUR_JOBS, "evaluate", "-").out()).contains("\u001b[31m");
    assertThat(Run.in(noColor, FOUR_JOBS, "evaluate", "-").out()).doesNotContain("\u001b");
    assertThat(Run.in(terminal, FOUR_JOBS, "evaluate", "--color=never", "-").out())
        .doesNotContain("\u001b");
    assertThat(Run.piping(FOUR_JOBS, "evaluate", "--color", "always", "-").out())
        .contains("\u001b[31m");
  }

  @Test
  void closedPipeEndsQuietlyAtTheFirstWrite() {
    AtomicInteger writes = new AtomicInteger();

    assertThat(writingFails("Broken pipe", writes)).isEqualTo(new Run(0, "", ""));
    assertThat(writes).hasValue(1);
  }

  @Test
  void fullDiskIsAFailure() {
    assertThat(writingFails("No space left on device", new AtomicInteger()))
        .isEqualTo(new Run(2, "", "The output could not be written: No space left on device.\n"));
  }

  private static Run writingFails(String message, AtomicInteger writes) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            writes.incrementAndGet();
            throw new IOException(message);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] args = {"evaluate", "--format=json", Run.DEMO.toString()};
    int status = Main.run(args, InputStream.nullInputStream(), failing, err);
    return new Run(status, "", err.toString(UTF_8));
  }

  private static String errorsOf(String input) {
    return Run.piping(input, "evaluate", "--format=json", "-").err();
  }

  private static String gpuJob(String id, int percent) {
    return "{\"id\":\"%s\",\"elapsedSeconds\":3600,\"cores\":1,\"gpus\":1,".formatted(id)
        + "\"metrics\":{\"cpu\":90,\"gpu\":%d}}\n".formatted(percent);
  }
}
