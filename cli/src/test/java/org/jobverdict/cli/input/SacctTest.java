package org.jobverdict.cli.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Surroundings;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.text.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SacctTest {
  @Test
  void sacctThatNeverAnswersIsGivenUp(@TempDir Path dir) throws IOException {
    Path program = Files.writeString(dir.resolve("sacct"), "#!/bin/sh\nexec sleep 600\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            new Surroundings(Map.of("PATH", dir + ":" + System.getenv("PATH")), false, false, ""));
    Sacct sacct = new Sacct(terminal, ReadOptions.in(ZoneOffset.UTC), Duration.ofMillis(50));

    assertThatThrownBy(() -> sacct.read("1"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("did not answer");
  }
}
