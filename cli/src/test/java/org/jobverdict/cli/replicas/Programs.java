package org.jobverdict.cli.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;

/** Runs the outside programs that the faults need. */
final class Programs {
  private Programs() {}

  /** Unless the script succeeds the test is skipped, except in CI, where it fails. */
  static void require(String script, String lack) throws IOException, InterruptedException {
    Process process = new ProcessBuilder("sh", "-c", script).redirectErrorStream(true).start();
    String why = lack + ": " + new String(process.getInputStream().readAllBytes(), UTF_8);
    boolean works = process.waitFor() == 0;
    if ("true".equals(System.getenv("CI"))) {
      assertThat(works).as(why).isTrue();
    }
    assumeTrue(works, why);
  }

  static void run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s: %s", command, output).isZero();
  }

  static void signal(String signal, ProcessHandle process)
      throws IOException, InterruptedException {
    run(List.of("sh", "-c", "kill -" + signal + " " + process.pid()));
  }
}
