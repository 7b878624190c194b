package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "evaluate ", "explain ", "rules ", "rules init ", "rules test "})
  void everyCommandHasHelpWithAnExample(String command) {
    Run run = Run.of((Object[]) (command + "--help").split(" "));

    assertThat(run.status()).isZero();
    assertThat(run.out()).containsSubsequence("Usage: ", "Example", "  jobverdict " + command);
  }

  @Test
  void theHelpOfJobsHasNoFlagsForFiles() {
    assertThat(Run.of("jobs", "--columns=JobID", "--help").out())
        .contains("--user", "--timezone")
        .doesNotContain("--columns", "--delimiter", "--date-order");
  }

  @Test
  void versionIsTheBuilds() {
    assertThat(Run.of("--version").out()).matches("jobverdict \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @ParameterizedTest
  @CsvSource({
    "evalute x, Did you mean \"evaluate\"?",
    "evaluate --fromat json x, Did you mean \"--format\"?",
    "evaluate --format xml x, xml",
    "evaluate --timezone Europe/Berlni x, Did you mean \"Europe/Berlin\"?",
    "evaluate --delimiter= x, must not be empty",
    "evaluate, FILE",
    "rules, Usage: jobverdict rules"
  })
  void wrongUsageIsRefusedOnStandardError(String arguments, String message) {
    Run run = Run.of((Object[]) arguments.split(" "));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(message).doesNotContain("Exception");
  }
}
