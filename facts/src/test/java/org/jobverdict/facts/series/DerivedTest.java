package org.jobverdict.facts.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.jobverdict.facts.series.Measured.LOST;
import static org.jobverdict.facts.series.Measured.minute;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.json.JobWriter;
import org.jobverdict.facts.json.Json;
import org.jobverdict.facts.text.ReadOptions;
import org.junit.jupiter.api.Test;

class DerivedTest {
  private static Measured whole() {
    return new Measured("'nodes': 'a', 'cores': 4").with("a/node-cores", 4);
  }

  private static Measured busy(IntToDoubleFunction percent) {
    return whole().with("a/cpu", percent);
  }

  @Test
  void ratiosAreOfTheAveragesAndAbsentWithoutADivisor() {
    Measured job =
        whole()
            .parts("a/mpi-bytes", 600, 400)
            .parts("a/mpi-packets", 4, 6)
            .parts("a/l1-misses", 9, 9, 9, 9)
            .with("a/llc-misses", 12)
            .with("a/instructions", 5)
            .with("a/cycles", 0);
    assertThat(job.exact("packet-size")).isEqualTo(100);
    assertThat(job.exact("cache-miss-ratio")).isEqualTo(3);
    assertThat(job.fact("ipc")).isNull();
  }

  @Test
  void energyIsPowerOverTheWholeRunOnAllNodes() {
    Measured job = new Measured("'nodes': 'a,b', 'cores': 2, 'gpus': 2");
    for (String node : List.of("a", "b")) {
      job.with(node + "/node-cores", 1)
          .with(node + "/power", minute -> minute < 80 ? 600 : LOST)
          .with(node + "/gpu-power/0", 300)
          .with(node + "/gpu-memory-bytes/0", 2e9)
          .with(node + "/gpu-memory-total/0", 8e9);
    }
    assertThat(job.exact("energy")).isEqualTo(2);
    assertThat(job.exact("gpu-energy")).isEqualTo(1);
    assertThat(job.exact("gpu-memory")).isEqualTo(25);
  }

  @Test
  void memoryHasATrendAndAPeakOfItsFullestNode() {
    Measured job = whole().with("a/memory", minute -> 1e9 + 1e7 * minute);
    assertThat(job.exact("memory-trend")).isCloseTo(6e8, withinPercentage(0.1));
    assertThat(job.exact("memory-trend-fit")).isGreaterThan(99.9);
    assertThat(job.exact("memory-node-peak")).isEqualTo(1.99e9);
    assertThat(whole().with("a/memory", m -> m < 5 ? 1e8 : 9e9).exact("memory-trend-fit"))
        .isLessThan(20);
  }

  @Test
  void aFallingTrendCanBeWrittenAsAJobAndReadAgain() {
    Measured measured = whole().with("a/memory", m -> 9e9 - 1e7 * m).with("a/outdoors", -3);
    JobRecord.Builder job = measured.job.toBuilder();
    job.metrics = measured.reduction.metrics();
    assertThat(measured.exact("memory-trend")).isNegative();
    assertThat(
            JobJson.read(
                    Json.MAPPER.valueToTree(JobWriter.keys(job.build())),
                    ReadOptions.in(ZoneOffset.UTC))
                .metrics())
        .isEqualTo(job.metrics);
  }

  @Test
  void stepsThatFollowEachOtherDoNotAddUpTheirPeaks() {
    Measured job =
        whole()
            .with("a/memory/0.0/7", minute -> minute < 50 ? 3e9 : LOST)
            .with("a/memory/1.0/7", minute -> minute < 50 ? LOST : 4e9);
    assertThat(job.fact("memory").max()).isEqualTo(4e9);
  }

  @Test
  void idleStretchesCountOnlyWhatWasMeasured() {
    Measured job = busy(m -> m == 90 ? LOST : (m >= 10 && m < 40) || m >= 80 ? 0.5 : 90);
    assertThat(job.exact("idle-longest")).isEqualTo(30 * 60);
    assertThat(job.exact("idle-at-end")).isEqualTo(19 * 60);
    assertThat(busy(m -> m >= 70 && m < 90 ? LOST : 0).exact("idle-at-end")).isEqualTo(10 * 60);
    assertThat(busy(m -> m < 80 ? 0 : LOST).fact("idle-at-end")).isNull();
    assertThat(busy(m -> m < 60 ? 100 : 20).exact("slow-at-end")).isEqualTo(40 * 60);
  }

  @Test
  void oneBusyThreadOrOneBusyGpuIsNotIdleness() {
    Measured wide =
        new Measured("'nodes': 'a', 'cores': 128").with("a/node-cores", 128).with("a/cpu", 0.8);
    assertThat(wide.exact("idle-longest")).isZero();

    Measured unsized = new Measured("'nodes': 'a'").with("a/cpu", 0.8);
    unsized.reduction.exclusive();
    assertThat(unsized.exact("cpu")).isEqualTo(0.8);
    assertThat(unsized.fact("idle-longest")).isNull();

    Measured gpus =
        new Measured("'nodes': 'a', 'cores': 4, 'gpus': 2")
            .with("a/busy-cores//7", 0)
            .with("a/gpu/0", 70)
            .with("a/gpu/1", minute -> minute < 25 ? 70 : 0);
    assertThat(gpus.exact("idle-longest")).isZero();
    assertThat(gpus.exact("gpu-idle-at-end")).isEqualTo(75 * 60);
  }

  @Test
  void aStallFollowsWork() {
    Measured job = busy(m -> m < 20 || (m >= 30 && m < 32) || m >= 70 ? 0 : 90);
    assertThat(job.reduction.stalls(Duration.ofMinutes(5)))
        .containsExactly(new Stall("7", "u", null, List.of("a"), minute(70), minute(100)));
  }

  @Test
  void onlyDipsThatComeWithTrafficAreLostToIt() {
    IntToDoubleFunction dips = minute -> minute % 4 == 0 ? 20 : 100;
    assertThat(busy(dips).with("a/lustre-read", m -> m % 4 == 0 ? 500 : 0).exact("io-loss"))
        .isEqualTo(20);
    assertThat(busy(dips).with("a/lustre-read", m -> m % 4 == 1 ? 500 : 0).exact("io-loss"))
        .isZero();
    assertThat(busy(dips).with("a/disk-write", m -> m % 4 == 0 ? 0.5 : 0).exact("io-loss"))
        .isZero();
    assertThat(busy(dips).fact("io-loss")).isNull();
  }

  @Test
  void memoryErrorsOfASharedNodeAreToldToEveryJobOnIt() {
    Measured job =
        new Measured("'nodes': 'a', 'cores': 1")
            .with("a/node-cores", 4)
            .with("a/ecc-errors/mc0", minute -> minute == 7 || minute < 0 ? 3 / 60.0 : 0);
    assertThat(job.exact("ecc-error-count")).isEqualTo(3);
  }

  @Test
  void localityComesFromTheTopology() {
    Topology topology = Topology.parse("SwitchName=x Nodes=a,c\nSwitchName=y Nodes=b,d");
    Measured job = new Measured("'nodes': 'a,b', 'cores': 2", topology).with("a/busy-cores//7", 1);
    assertThat(job.exact("network-locality")).isEqualTo(2);
  }

  @Test
  void aChartShowsWhatTheMetricWasMadeOf() {
    List<Series> nodes = busy(m -> m < 50 ? 80 : LOST).reduction.byNode("cpu");
    assertThat(nodes).extracting(Series::key).containsExactly(new SeriesKey("a", "cpu", "", ""));
    Series cpu = nodes.get(0);
    assertThat(cpu.mean(0)).isEqualTo(80);
    assertThat(cpu.until(cpu.size() - 1)).isEqualTo(minute(50).getEpochSecond());
  }
}
