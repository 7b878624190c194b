package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private static final String JOBS =
      """
      JobID|State|Submit|Start|End|NCPUS
      1|COMPLETED|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T03:00:00|4
      2|PENDING|2026-03-02T01:30:00|Unknown|Unknown|0
      """;

  @Test
  void theTableShowsCoefficientsWaitsAndTheSeriesInTheZone() {
    Run run = Run.piping(JOBS, "report", "-", "--timezone=Asia/Tokyo", "--nodes=2");

    assertThat(run.status()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(run.words())
        .contains(
            "usage coefficient 0.6667",
            "node load coefficient 0.3333",
            "service coefficient 0.25",
            "utilisation ? needs --cores",
            "2026-03-02 02:00:00 1 1 0");
  }

  @Test
  void badLinesAndJobsWithoutTimesAreToldOfAndTheRestReported() {
    String odd =
        "3|COMPLETED|Unknown|2026-03-02T01:00:00|2026-03-02T03:00:00|4\n4|COMPLETED|x|y|z|4\n";
    Run run = Run.piping(JOBS + odd, "report", "-", "--format=json");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("standard input:5", "1 job with no submit time");
    assertThat(run.verdicts())
        .singleElement()
        .matches(report -> report.get("jobsSubmitted").asInt() == 2);
    assertThat(Run.piping(Run.HEADER + Run.row(1, "u", 1), "report", "-").err())
        .contains("Add Submit");
  }

  @ParameterizedTest
  @CsvSource({
    "--step=hourly, --nodes=1, PT1H",
    "--step=PT1S, --to=2027-01, '100,000 steps'",
    "--from=March, --nodes=1, --from",
    "--from=2026-04, --to=2026-01, before",
    "--from=2026-03-02, --to=2026-03-02, left out",
    "--nodes=0, --cores=1, --nodes"
  })
  void wrongFlagsAreRefusedWithTheirCause(String one, String other, String words) {
    Run run = Run.piping(JOBS, "report", "-", one, other);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(words);
  }
}
