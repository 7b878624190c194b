package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.Run.HEADER;
import static org.jobverdict.cli.Run.row;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesCommandsTest {
  private static final String TEN_CORES =
      """
      rule "ten-cores"
          @title("Ten cores") @priority(1) @kind("problem") @category("other")
          @advice("Ask for 8 or 16, not {cores}.")
      when
          Job(cores == 10)
      then
          verdict.conclude();
      end
      """;

  @TempDir Path dir;

  @Test
  void newFileBesideTheWrittenRulesChangesVerdicts() throws IOException {
    assertThat(Run.of("rules", "init", dir).status()).isZero();
    Run tests = Run.of("rules", "test", dir);
    assertThat(tests.out()).matches("\\d{3} passed, 0 failed\n");
    assertThat(tests.status()).isZero();
    assertThat(judge().out()).contains("\"outcome\":\"efficient\"");

    Files.writeString(dir.resolve("ten-cores.drl"), TEN_CORES);

    assertThat(judge().out()).contains("\"conclusion\":\"ten-cores\"", "not 10 cores.");
  }

  @Test
  void initRestoresMissingFilesButNeverOverwritesAnEdit() throws IOException {
    Run.of("rules", "init", dir);
    Path[] two;
    try (var files = Files.walk(dir)) {
      two = files.filter(Files::isRegularFile).limit(2).toArray(Path[]::new);
    }
    Files.delete(two[0]);
    assertThat(Run.of("rules", "init", dir).out()).startsWith("Wrote 1 file ");

    Files.delete(two[0]);
    Files.writeString(two[1], "// mine");
    Run run = Run.of("rules", "init", dir);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith(two[1] + ": differs");
    assertThat(two[1]).hasContent("// mine");
    assertThat(two[0]).doesNotExist();
  }

  @Test
  void failingCaseIsNamedWithItsPlace() throws IOException {
    Files.writeString(dir.resolve("ten-cores.drl"), TEN_CORES);
    Path test =
        Files.writeString(
            dir.resolve("ten-cores.test.yaml"),
            """
            cases:
              - {name: ten, job: {cores: 10}, matches: true}
              - {name: nine, job: {cores: 9}, matches: true}
            """);

    Run run = Run.of("rules", "test", dir);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).startsWith(test + ":3: FAILED nine").endsWith("1 passed, 1 failed\n");
  }

  @Test
  void brokenRuleIsReportedWithoutWaitingForTheInput() throws IOException {
    Path rule = Files.writeString(dir.resolve("a.drl"), TEN_CORES.replace("cores ==", "coers =="));
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] args = {"evaluate", "--rules", dir.toString(), "-"};

    try (PipedOutputStream silent = new PipedOutputStream()) {
      assertThat(Main.run(args, new PipedInputStream(silent), OutputStream.nullOutputStream(), err))
          .isEqualTo(2);
    }

    assertThat(err.toString(UTF_8)).startsWith(rule + ":5: ").contains("coers").hasLineCount(1);
  }

  @Test
  void warningAboutTheRulesDoesNotStopJudging() throws IOException {
    Files.writeString(
        dir.resolve("a.drl"), TEN_CORES.replace("Job(cores == 10)", "not Tag(id == \"typo\")"));

    Run run = judge();

    assertThat(run.err()).startsWith("warning: " + dir.resolve("a.drl")).contains("typo");
    assertThat(run.status()).isZero();
  }

  @Test
  void ruleThatFailsOnJobsIsReportedOnce() throws IOException {
    Files.writeString(
        dir.resolve("a.drl"),
        """
        rule "cores-per-gpu" @title("Cores per GPU") @bound("upper") @low(8)
        when Job($cores : cores, $gpus : gpus) then verdict.indicate($cores / $gpus); end
        """);
    String jobs = HEADER + row(1, "u1", 95) + row(2, "u1", 95);

    Run run = Run.piping(jobs, "evaluate", "--rules", dir, "-");

    assertThat(run.err())
        .hasLineCount(1)
        .startsWith("rule \"cores-per-gpu\" failed on 2 jobs, first on 1: ");
    assertThat(run.words()).contains("2 200 a rule failed on the job");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Run.piping(jobs, "explain", "--rules", dir, "2", "-").words())
        .containsSubsequence("Rules that failed", "cores-per-gpu", "division by zero");
  }

  @Test
  void folderWithoutRulesIsRefusedRatherThanFindingEveryJobEfficient() {
    assertThat(judge().status()).isEqualTo(2);
    assertThat(Run.of("rules", "test", dir.resolve("gone")).err())
        .contains("no such file or folder");
  }

  private Run judge() {
    return Run.piping(HEADER + row(1, "u1", 95), "evaluate", "--format=json", "--rules", dir, "-");
  }
}
