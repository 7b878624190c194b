package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ShellSupportTest {
  private final CommandLine commands = new CommandLine(new JobverdictCommand());

  @Test
  void manPageHasEachCommandWithItsFlags() {
    assertThat(ManPage.of(commands, "1.2.3"))
        .startsWith(".TH JOBVERDICT 1 \"\" \"jobverdict 1.2.3\"")
        .contains(".SS jobverdict evaluate\n", ".SS jobverdict rules push\n")
        .contains(".TP\n.B \\-\\-data\\-dir DIR\n")
        .containsOnlyOnce(".B \\-\\-color");
  }

  @Test
  void bashCompletesCommandsFlagsAndValues(@TempDir Path dir) throws Exception {
    assumeTrue(
        Files.isExecutable(Path.of("/usr/bin/bash")) || "true".equals(System.getenv("CI")),
        "bash is not installed");
    Path script = Files.writeString(dir.resolve("completion"), ShellSupport.completion(commands));

    assertThat(complete(script, "rules pul")).isEqualTo("pull");
    assertThat(complete(script, "serve --dat")).isEqualTo("--data-dir");
    assertThat(complete(script, "evaluate --format j")).isEqualTo("json");
  }

  private static String complete(Path script, String typed) throws Exception {
    String tab =
        """
        . "$0"; COMP_LINE="jobverdict $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_jobverdict; echo "${COMPREPLY[@]}"
        """;
    Process bash = new ProcessBuilder("bash", "-c", tab, script.toString(), typed).start();
    return new String(bash.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
