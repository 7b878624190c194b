package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.Run.HEADER;
import static org.jobverdict.cli.Run.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jobverdict.cli.terminal.Surroundings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  @TempDir Path dir;

  @Test
  void gpuMemoryOfUnknownSizeReadsAlikeUnderUseAndUnderRules() {
    Run run = Run.of("explain", "410057", "../sample-data/demo.psv");

    assertThat(run.out().replaceAll("\\s+", " "))
        .contains("GPU memory 0 B at its peak; their size is not known")
        .contains("no metric gpu-memory (gpu-memory-bytes is known, but not as a share)");
  }

  @Test
  void verdictComesFirstThenUseThenReasons() {
    Run run = Run.piping(HEADER + row(7, "u1", 20), "explain", "7", "-");

    assertThat(run.status()).isZero();
    assertThat(run.out()).startsWith("Job 7 (work) of u1: inefficient\n");
    assertThat(run.words())
        .containsSubsequence(
            "It left 80 core-hours idle.",
            "(idle-cores)",
            "20 % of 10 cores",
            "Rules that matched",
            "conclusion idle-cores",
            "Rules that did not match",
            "conclusion idle-jupyter",
            "no Tag(id == \"jupyter\")",
            "Tags whose keywords",
            "gromacs")
        .doesNotContain("tag gromacs");
    assertThat(run.out().lines()).allMatch(line -> line.length() <= 100);
  }

  @Test
  void boundIsCalledABoundAndAGapIsGivenItsCause() {
    String job =
        "{\"id\":\"7\",\"elapsedSeconds\":3600,\"cores\":4,\"gpus\":2,"
            + "\"metrics\":{\"gpu\":{\"avg\":45,\"atMost\":true}}}";

    assertThat(Run.piping(job, "explain", "7", "-").words())
        .contains(": unknown", "at most 45 % of 2 GPUs", "CPU use: no CPU time was recorded.");
  }

  @Test
  void requeuedJobShowsItsLatestRunAndMentionsTheOther() {
    assertThat(Run.of("explain", "16", Run.CAPTURE).words())
        .containsSubsequence("State COMPLETED", "Earlier runs", "REQUEUED 8 s");
  }

  @Test
  void rawIdFindsAnArrayTask() {
    assertThat(Run.of("explain", "9", Run.CAPTURE).out()).startsWith("Job 8_0 ");
  }

  @Test
  void bareIdListsTheParts() {
    assertThat(Run.of("explain", "8", Run.CAPTURE).out())
        .containsSubsequence("Job 8 has 3 parts", "8_0", "8_1", "8_2", "explain 8_2 ");
    assertThat(Run.of("explain", "13", Run.CAPTURE).out())
        .containsSubsequence("Job 13 has 2 parts", "13+0", "13+1");
  }

  @Test
  void absentJobIsRefused() {
    assertThat(Run.of("explain", "999", Run.CAPTURE))
        .isEqualTo(new Run(2, "", "The input holds no job \"999\".\n"));
  }

  @Test
  void withoutAFileSacctIsAsked() throws IOException {
    Run run = withSacct("printf '%s\\n' \"$SLURM_TIME_FORMAT\" \"$@\" > \"$0.args\"", "10");

    assertThat(run.out()).startsWith("Job 10 (a|b c Расчёт) of user2");
    assertThat(Files.readAllLines(dir.resolve("sacct.args")))
        .startsWith("%s")
        .contains("--jobs=10", "--duplicates", "--delimiter=\u001f");
  }

  @Test
  void oldSlurmIsAskedAgainWithoutTheSubmitLine() throws IOException {
    String refuse = "echo 'sacct: error: Invalid field requested: \"SubmitLine\"' >&2; exit 1";

    Run run = withSacct("case $* in *SubmitLine*) " + refuse + ";; esac", "2");

    assertThat(run.out()).startsWith("Job 2 ");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void failingSacctIsQuoted() throws IOException {
    assertThat(withSacct("echo 'Slurm accounting storage is disabled' >&2; exit 1", "2"))
        .isEqualTo(
            new Run(2, "", "sacct failed with status 1. Slurm accounting storage is disabled\n"));
  }

  @Test
  void onlyAJobIdReachesSacct() throws IOException {
    Run run = withSacct(": > \"$0.ran\"", "2,3");

    assertThat(run.err()).contains("is not a Slurm job id");
    assertThat(dir.resolve("sacct.ran")).doesNotExist();
  }

  @Test
  void missingSacctSuggestsAFile() {
    Run run = Run.of("explain", "2");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("sacct was not found", "name a file");
  }

  /** The stand-in runs the given line, and then replays what a real Slurm printed. */
  private Run withSacct(String line, String jobId) throws IOException {
    Files.copy(Run.CAPTURE, dir.resolve("sacct.out"));
    Path sacct =
        Files.writeString(dir.resolve("sacct"), "#!/bin/sh\n" + line + "\ncat \"$0.out\"\n");
    assertThat(sacct.toFile().setExecutable(true)).isTrue();
    Map<String, String> variables = Map.of("PATH", dir + ":" + System.getenv("PATH"));
    return Run.in(new Surroundings(variables, false, false, "jobverdict"), "", "explain", jobId);
  }
}
