package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.Run.HEADER;
import static org.jobverdict.cli.Run.row;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateInputTest {
  @TempDir Path dir;

  @Test
  void folderIsReadInOrderOfNameWithoutHiddenOrUnrelatedFiles() throws IOException {
    write("c.psv", HEADER + row(3, "u1", 90));
    write("a.psv", HEADER + row(1, "u1", 90));
    write(".hidden.psv", HEADER + row(8, "u1", 90));
    write(".git/old.psv", HEADER + row(9, "u1", 90));
    write("b/README", "Nightly dumps.\n");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("b/x.gz")))) {
      out.write((HEADER + row(2, "u1", 90)).getBytes(UTF_8));
    }

    Run run = Run.of("evaluate", "--format=json", dir);

    assertThat(run.ids()).containsExactly("1", "2", "3");
    assertThat(run.err()).containsPattern("warning: .*README: .* Skipped.");
    assertThat(run.status()).isZero();
  }

  @Test
  void dumpThatAFolderLosesIsAnError() throws IOException {
    write("a.psv", HEADER + row(1, "u1", 90));
    write("headerless.psv", row(2, "u1", 90));

    Run run = Run.of("evaluate", "--format=json", dir);

    assertThat(run.ids()).containsExactly("1");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void folderWithNothingReadableIsRefused() throws IOException {
    write("README", "Nightly dumps.\n");

    Run run = Run.of("evaluate", dir);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(dir + ": this folder holds no sacct output");
  }

  @Test
  void emptyBinaryUnrelatedOrMissingFileGetsOneLine() throws IOException {
    for (Path file :
        List.of(
            write("empty", ""),
            write("binary", "\u007fELF\0\0\0\1\2"),
            write("prose", "Dear all,\nthe cluster is down.\n"),
            dir.resolve("missing"))) {
      Run run = Run.of("evaluate", "--format=csv", file);

      assertThat(run.status()).isEqualTo(2);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).hasLineCount(1).startsWith(file + ": ");
    }
  }

  @Test
  void oneUnreadableFileAmongSeveralLeavesTheRestJudged() throws IOException {
    Path good = write("good.psv", HEADER + row(1, "u1", 90));

    Run run = Run.piping(HEADER + row(2, "u1", 90), "evaluate", "--format=json", "gone", good, "-");

    assertThat(run.ids()).containsExactly("1", "2");
    assertThat(run.err()).contains("gone: there is no such file or folder.");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void badLinesAreNamedUpToALimitAndThenCounted() {
    StringBuilder input = new StringBuilder(HEADER + row(1, "u1", 90));
    for (int id = 2; id < 52; id++) {
      input.append(row(id, "u1", 90).replace("|10:00:00|", "|soon|"));
    }

    Run run = Run.piping(input.toString(), "evaluate", "--format=json", "-");

    assertThat(run.ids()).containsExactly("1");
    assertThat(run.err().lines().filter(line -> line.startsWith("standard input:"))).hasSize(20);
    assertThat(run.err()).contains("standard input:3: ", "and 30 more errors.");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void errorsAndNoJobMeanNothingCouldBeDone() {
    String input = HEADER + row(1, "u1", 90).replace("|10:00:00|", "|soon|");

    Run run = Run.piping(input, "evaluate", "--format=csv", "-");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void dumpWithoutJobsIsNoError() {
    Run run = Run.piping(HEADER, "evaluate", "-");

    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("holds no jobs");
  }

  @Test
  void flagsDescribeADumpWithoutAHeader() {
    Run run =
        Run.piping(
            "7;COMPLETED;02/03/2026 10:00;01:00:00;4\n",
            "evaluate",
            "--format=json",
            "--columns=JobID,State,Start,Elapsed,NCPUS",
            "--delimiter=;",
            "--date-order=dmy",
            "--timezone=Europe/Berlin",
            "--cluster=alpha",
            "-");

    assertThat(run.out()).contains("\"cluster\":\"alpha\"", "\"start\":\"2026-03-02T09:00:00Z\"");
  }

  @Test
  void nameStartingWithAtIsAFileNotAListOfArguments() throws IOException {
    Path arguments = write("arguments", "--help\n");

    Run run = Run.of("evaluate", "@" + arguments);

    assertThat(run.err()).isEqualTo("@" + arguments + ": there is no such file or folder.\n");
  }

  private Path write(String name, String text) throws IOException {
    Path file = dir.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
