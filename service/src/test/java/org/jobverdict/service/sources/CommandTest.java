package org.jobverdict.service.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CommandTest {
  private static Command shell(String line, Duration timeout) {
    return new Command(List.of("sh", "-c", line), Map.of("GIVEN", "a b"), timeout, 1 << 20);
  }

  private static Command shell(String line) {
    return shell(line, Duration.ofMinutes(1));
  }

  @Test
  void fullPipesHoldNothingUp() throws Command.Failure {
    Command.Result result =
        shell(
                "printf 'one\\n\\033two\\n' >&2; head -c 300000 /dev/zero >&2; cat; echo $GIVEN; exit 3")
            .run(new byte[500_000]);

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.text()).hasSize(500_004).endsWith("a b\n");
    assertThat(result.complaint()).isEqualTo("one two");
  }

  @Test
  void aSlowProgramIsKilledWithItsChildren() {
    String mark = UUID.randomUUID().toString();

    assertThatThrownBy(shell("sh -c 'sleep 60; : " + mark + "'; :", Duration.ofMillis(300))::run)
        .hasMessage("did not answer within 0.3 s");

    await()
        .until(
            () ->
                ProcessHandle.allProcesses()
                    .noneMatch(each -> each.info().commandLine().orElse("").contains(mark)));
  }

  @Test
  void endlessOutputAndAMissingProgramAreNamed() {
    assertThatThrownBy(shell("yes")::run).hasMessageContaining("limit of 1048576 bytes");
    assertThatThrownBy(new Command(List.of("no-such"), Map.of(), Duration.ofMinutes(1), 1)::run)
        .hasMessage("could not be started (No such file or directory)");
  }
}
