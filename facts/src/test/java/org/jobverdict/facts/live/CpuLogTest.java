package org.jobverdict.facts.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.junit.jupiter.api.Test;

class CpuLogTest {
  private static final SeriesKey BUSY = new SeriesKey("cn1", SeriesNames.BUSY_CORES, "", "7");
  private static final long START = 1_800_000_000;
  private static final String HEADER = "JobID|NTasks|TRESUsageInTot|Pids\n";

  @Test
  void thinningKeepsTheTotalAndTheRecentSamples() {
    Random random = new Random(6);
    for (int round = 0; round < 20; round++) {
      int samples = 10 + random.nextInt(1000);
      double total = 30;
      double lastUsed = 0;
      CpuLog log = CpuLog.first(START, new CpuSample(START + 60, total, 1), 4, true);
      for (int i = 2; i <= samples; i++) {
        lastUsed = random.nextInt(241);
        total += lastUsed;
        log = log.add(new CpuSample(START + 60L * i, total, i), true);
      }
      Series series = log.series(BUSY, START, Long.MAX_VALUE, 1);
      assertThat(log.marks()).hasSizeLessThanOrEqualTo(CpuLog.MAX_MARKS);
      assertThat(means(series).stream().mapToDouble(mean -> mean * 60).sum())
          .isCloseTo(total, within(1e-6));
      assertThat(series.mean(series.size() - 1)).isCloseTo(lastUsed / 60, within(1e-9));
      assertThat(series.until(series.size() - 1)).isEqualTo(START + 60L * samples);
    }
  }

  @Test
  void aScriptOfShortCommandsIsNotTakenForIdle() {
    CpuLog log = CpuLog.first(START, new CpuSample(START + 60, 0, 1), 1, false);
    for (int minute = 2; minute <= 30; minute++) {
      // The same processes for twenty minutes, and then new ones at each look.
      log = log.add(new CpuSample(START + 60L * minute, 0, minute <= 20 ? 1 : minute), false);
    }
    assertThat(log.series(BUSY, START, START + 1800, 1).size()).isZero();
    assertThat(means(log.series(BUSY, START, START + 1200, 1))).hasSize(19).containsOnly(0.0);
  }

  @Test
  void fullCoresCountWhateverTheProcessesAndAFallingTotalNever() {
    CpuLog full = CpuLog.first(START, new CpuSample(START + 100, 190, 1), 2, false);
    assertThat(means(full.series(BUSY, START, START + 100, 50))).containsExactly(1.9, 1.9);
    CpuLog fallen = full.add(new CpuSample(START + 200, 20, 1), true);
    assertThat(fallen.series(BUSY, START + 100, START + 200, 1).size()).isZero();
    assertThat(fallen.add(new CpuSample(START + 200, 900, 1), true)).isEqualTo(fallen);
  }

  @Test
  void endedStepsAreAddedToTheRunningOnes() {
    CpuSample sample =
        sample(
            1,
            "batch|RUNNING|00:00:00,0|COMPLETED|00:40.500,1|RUNNING|00:00:00",
            "batch|1|cpu=00:00:02|11",
            "1|1|cpu=00:01:00,mem=3K|13,12");
    assertThat(sample.cpuSeconds()).isEqualTo(102.5);
    assertThat(sample.second()).isEqualTo(START + 118);
  }

  @Test
  void anyStepThatIsMissingMeansNoSample() {
    String batch = "batch|1|cpu=00:00:00|11";
    String recorded = "batch|RUNNING|00:00:00";
    assertThat(sample(1, recorded, batch).cpuSeconds()).isLessThan(0.01);
    assertThat(sample(1, recorded)).as("sstat saw nothing").isNull();
    assertThat(sample(1, recorded + ",0|RUNNING|00:00:00", batch)).as("a silent step").isNull();
    assertThat(sample(1, recorded + ",0|COMPLETED|00:01.000", batch, "2|1|cpu=00:00:00|12"))
        .as("step 1 is nowhere")
        .isNull();
    assertThat(sample(2, recorded, batch)).as("only the first of two nodes").isNull();
    assertThat(sample(1, recorded, "batch|1|cpu=213503982334-14:25:51|11"))
        .as("no figure")
        .isNull();
    assertThat(sample(1, recorded, "batch|1||11")).as("an empty figure").isNull();
  }

  private static CpuSample sample(int nodes, String steps, String... live) {
    StringBuilder sacct =
        new StringBuilder("JobID|State|TotalCPU|Submit|Start|Elapsed|NNodes|NTasks|NCPUS\n");
    String rest = "|" + START + "|" + START + "|00:02:00|";
    sacct.append("7|RUNNING|00:00:00").append(rest).append(nodes).append("||2\n");
    List.of(steps.split(","))
        .forEach(step -> sacct.append("7.").append(step).append(rest).append("1|1|2\n"));
    String sstat =
        Stream.of(live).map(step -> "7." + step + "\n").collect(Collectors.joining("", HEADER, ""));
    Accounting.Run run = Accounting.read(sacct.toString().getBytes(UTF_8), "c", "|").runs().get(0);
    return CpuSample.of(run, LiveStep.read(sstat).getOrDefault("7", List.of()), 2);
  }

  private static List<Double> means(Series series) {
    return IntStream.range(0, series.size()).mapToObj(series::mean).toList();
  }
}
