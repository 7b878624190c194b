package org.jobverdict.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DemoYearTest {
  private static final Instant NOW = Instant.parse("2026-05-17T03:20:00Z");
  private static final long END = NOW.getEpochSecond();
  private static final DemoYear YEAR = new DemoYear(1, NOW);

  private static List<YearJob> all() {
    List<YearJob> jobs = new ArrayList<>();
    YEAR.jobs(END, job -> !jobs.add(job));
    return jobs;
  }

  @Test
  void theSeedDecidesTheYear() {
    String jobs = YEAR.jobs(END, job -> true);

    assertThat(jobs.equals(new DemoYear(1, NOW).jobs(END, job -> true))).isTrue();
    assertThat(jobs.equals(new DemoYear(2, NOW).jobs(END, job -> true))).isFalse();
    assertThat(jobs.lines().count()).isBetween(7000L, 9000L);
  }

  @Test
  void jobsShareNoCoresAndRunOnNoNodeThatIsOutOfService() {
    Map<String, Long> freeFrom = new HashMap<>();
    for (YearJob job : all().stream().sorted(Comparator.comparingLong(YearJob::start)).toList()) {
      for (YearJob.Seat seat : job.seats()) {
        for (int quarter : seat.quarters()) {
          Long before = freeFrom.put(seat.node().name() + " " + quarter, job.end());
          assertThat(before == null || before <= job.start()).as(job.id()).isTrue();
        }
        assertThat(
                YEAR.troubles().stream()
                    .filter(
                        trouble -> trouble.state() != null && trouble.covers(seat.node().name()))
                    .anyMatch(trouble -> trouble.from() < job.end() && job.start() < trouble.to()))
            .as(job.id())
            .isFalse();
      }
    }
  }

  @Test
  void seriesAddUpToTheAccountedCpuTime() {
    List<YearJob> sample =
        all().stream()
            .filter(
                job ->
                    job.end() < END && job.end() - job.start() > 36_000 && job.id().endsWith("0"))
            .toList();
    assertThat(sample).hasSizeGreaterThan(100);
    for (YearJob job : sample) {
      Matcher accounted = Pattern.compile("\"cpuSeconds\":([^,]+)").matcher(job.json(END));
      assertThat(accounted.find()).isTrue();
      double measured =
          job.curves().stream()
              .filter(curve -> curve.name().equals("cpu"))
              .mapToDouble(
                  curve ->
                      LongStream.iterate(job.start(), at -> at < job.end(), at -> at + 420)
                          .mapToDouble(curve.value())
                          .average()
                          .orElseThrow())
              .sum();
      assertThat(Double.parseDouble(accounted.group(1)) * 100 / (job.end() - job.start()))
          .as(job.id())
          .isCloseTo(measured, within(0.06 * measured));
    }
  }
}
