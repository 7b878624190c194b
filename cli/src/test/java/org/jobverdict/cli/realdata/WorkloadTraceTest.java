package org.jobverdict.cli.realdata;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WorkloadTraceTest {
  private static final String TRACE = "data/swf/hpc2n-excerpt.swf";

  @Test
  void theSwfExcerptGivesItsStatedFigures() {
    assertThat(Shared.verdicts(TRACE)).hasSize(25);
    assertThat(
            Shared.verdicts(TRACE).stream()
                .mapToLong(job -> job.get("cores").asLong() * job.get("elapsedSeconds").asLong())
                .sum())
        .isEqualTo(6_851_022);
    Shared.assertFigure(Shared.verdict(TRACE, "5416"), "cpuPercent", 100.0, 0.01);
    Shared.assertFigure(Shared.verdict(TRACE, "5667"), "cpuPercent", null, 0);
  }
}
