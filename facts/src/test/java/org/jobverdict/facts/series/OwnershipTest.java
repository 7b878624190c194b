package org.jobverdict.facts.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.jobverdict.facts.series.Measured.LOST;

import org.junit.jupiter.api.Test;

/** What may be charged to a job, and what is too little to judge it by. */
class OwnershipTest {
  private static final String WHOLE = "'nodes': 'a', 'cores': 4";

  @Test
  void twoJobsOnOneNodeEachGetTheirOwnCores() {
    for (int first : new int[] {0, 2}) {
      Measured job =
          new Measured(
                  "'cores': 2, 'allocation': [{'node': 'a', 'coreIds': [%d, %d]}]"
                      .formatted(first, first + 1))
              .parts("a/cpu", 100, 90, 2, 0)
              .with("a/cpu", 48)
              .with("a/memory", 5e9)
              .with("a/power", 300);
      assertThat(job.exact("cpu")).isEqualTo(first == 0 ? 95 : 1);
      assertThat(job.exact("cpu-core")).isEqualTo(first == 0 ? 90 : 0);
      assertThat(job.fact("memory")).isNull();
      assertThat(job.fact("energy")).isNull();
      assertThat(job.reduction.owns(new SeriesKey("a", "cpu", "0", ""))).isEqualTo(first == 0);
      assertThat(job.reduction.owns(new SeriesKey("a", "memory", "", ""))).isFalse();
    }
  }

  @Test
  void aSharedNodeIsNotChargedToAJobWhoseCoresAndGpusAreUnknown() {
    Measured job =
        new Measured("'nodes': 'a', 'cores': 2, 'gpus': 1")
            .parts("a/cpu", 0, 0, 0, 0)
            .with("a/cpu", 0)
            .with("a/load", 9)
            .parts("a/gpu", 0, 80);
    assertThat(job.reduction.metrics()).isEmpty();
  }

  @Test
  void aJobWithAsManyCoresAsItsNodesReportHasThemWhole() {
    assertThat(new Measured(WHOLE).with("a/cpu", 30).fact("cpu")).isNull();
    assertThat(new Measured(WHOLE).with("a/cpu", 30).with("a/node-cores", 8).fact("cpu")).isNull();
    assertThat(new Measured(WHOLE).with("a/cpu", 30).with("a/node-cores", 4).exact("cpu"))
        .isEqualTo(30);
    Measured unlike =
        new Measured("'nodes': 'a,b', 'cores': 8")
            .with("a/node-cores", 2)
            .with("b/node-cores", 6)
            .with("a/cpu", 100)
            .with("b/cpu-idle", 100);
    assertThat(unlike.exact("cpu")).isEqualTo(25);
    assertThat(unlike.exact("imbalance")).isEqualTo(100);
  }

  @Test
  void otherTimesNodesAndJobsDoNotCount() {
    Measured job =
        new Measured(WHOLE)
            .parts("a/cpu", 50, 50, 50, 50)
            .with("a/memory", minute -> minute < 0 || minute >= 100 ? 9e9 : 1e9)
            .with("b/memory", 7e9)
            .with("a/busy-cores//8", 4);
    assertThat(job.exact("cpu")).isEqualTo(50);
    assertThat(job.fact("memory").max()).isEqualTo(1e9);
  }

  @Test
  void theJobsOwnSeriesBeatTheNodesAndGoByItsRawId() {
    Measured job =
        new Measured(WHOLE + ", 'rawId': '9'")
            .parts("a/cpu", 50, 50, 50, 50)
            .with("a/busy-cores/0.0/9", 0.5)
            .with("a/busy-cores/0.1/9", minute -> minute < 50 ? 1 : LOST);
    assertThat(job.exact("cpu")).isEqualTo(25);
  }

  @Test
  void lostSamplesOfATaskAreAGapThoughTheBatchScriptReported() {
    Measured job =
        new Measured(WHOLE)
            .with("a/busy-cores/batch.0/7", 0)
            .with("a/busy-cores/0.0/7", minute -> minute >= 20 && minute < 60 ? LOST : 4);
    assertThat(job.exact("cpu")).isEqualTo(100);
    assertThat(job.exact("idle-longest")).isZero();
    assertThat(job.fact("cpu").coverage()).isCloseTo(0.6, within(1e-9));
  }

  @Test
  void aSilentGpuDoesNotMakeItsNeighbourTheJobs() {
    Measured job = new Measured("'nodes': 'a', 'cores': 2, 'gpus': 1").with("a/gpu/1", 0);
    assertThat(job.fact("gpu")).isNull();
  }

  @Test
  void reachIsNotRoundedUpToTheCoarseGridOfAWideJob() {
    Measured job = new Measured("'nodes': 'n[1-1000]', 'cores': 1000");
    for (int node = 1; node <= 1000; node++) {
      job.with("n" + node + "/busy-cores//7", minute -> minute < 98 ? 0 : LOST);
    }
    assertThat(job.reduction.reach("cpu").until()).isEqualTo(Measured.START + 98 * 60);
  }

  @Test
  void aTotalOfTheWholeJobStandsInOnlyForAllNodesAndBlamesNone() {
    Measured job =
        new Measured("'nodes': 'a,b', 'cores': 200")
            .with("a/busy-cores/job/7", 0.8)
            .with("b/busy-cores/job/7", 0.8)
            .with("a/busy-cores//7", 50);
    assertThat(job.exact("cpu")).isEqualTo(0.4);
    assertThat(job.exact("busy-cores")).isEqualTo(0.8);
    assertThat(job.exact("idle-longest")).isZero();
    assertThat(job.fact("cpu").avgMin()).isNaN();
    assertThat(job.fact("imbalance")).isNull();
    assertThat(job.reduction.reach("cpu").seconds()).isEqualTo(6000);

    assertThat(job.with("b/busy-cores//7", 0).exact("cpu")).isEqualTo(25);
    assertThat(job.fact("cpu").avgMin()).isZero();
  }

  @Test
  void siblingThreadsAreOneCore() {
    String threads = "'cores': 4, 'allocation': [{'node': 'a', 'threadsPerCore': %d}]";
    assertThat(new Measured(WHOLE).parts("a/cpu", 90, 80, 0, 0).exact("cpu-core")).isEqualTo(80);
    assertThat(new Measured(threads.formatted(2)).parts("a/cpu", 90, 0, 80, 0).exact("cpu-core"))
        .isEqualTo(80);
    assertThat(new Measured(threads.formatted(2)).parts("a/cpu", 90, 0, 0, 0).exact("cpu-core"))
        .isZero();
    assertThat(new Measured(threads.formatted(1)).parts("a/cpu", 90, 80, 0, 0).exact("cpu-core"))
        .isZero();
  }

  @Test
  void oneThreadFillsACoreWhereTheSchedulerCountsCores() {
    Measured job =
        new Measured("'cores': 2, 'allocation': [{'node': 'a', 'nodeCores': 2}]")
            .parts("a/cpu", 90, 90, 0, 0);
    assertThat(job.exact("cpu")).isEqualTo(90);
  }

  @Test
  void aSeriesNeedsHalfOfTheRun() {
    assertThat(new Measured(WHOLE).with("a/busy-cores//7", m -> m < 49 ? 0 : LOST).fact("cpu"))
        .isNull();
    assertThat(
            new Measured(WHOLE)
                .with("a/busy-cores//7", m -> m < 50 ? 0 : LOST)
                .fact("cpu")
                .coverage())
        .isEqualTo(0.5);
  }

  @Test
  void aNodeThatWasOnlyGlimpsedIsNotCalledIdle() {
    Measured two =
        new Measured("'nodes': 'a,b', 'cores': 2")
            .with("a/busy-cores//7", 1)
            .with("b/busy-cores//7", minute -> minute < 2 ? 0 : LOST);
    assertThat(two.fact("cpu")).isNull();
    assertThat(two.reduction.reach("cpu"))
        .satisfies(reach -> assertThat(reach.seconds()).isEqualTo(120))
        .satisfies(reach -> assertThat(reach.until()).isEqualTo(Measured.START + 120));

    Measured ten = new Measured("'nodes': 'n[0-9]', 'cores': 10");
    for (int node = 0; node < 9; node++) {
      ten.with("n" + node + "/busy-cores//7", 1);
    }
    assertThat(ten.reduction.reach("cpu")).isNull();
    ten.with("n9/busy-cores//7", minute -> minute < 2 ? 0 : LOST);
    assertThat(ten.fact("cpu").avgMin()).isEqualTo(100);
    assertThat(ten.fact("cpu").coverage()).isBetween(0.89, 0.91);
  }

  @Test
  void aMeanGpuNeedsEveryGpuAndOneIdleGpuIsStillProved() {
    String keys = "'gpus': 2, 'allocation': [{'node': 'a', 'gpuIds': ['1', '2']}]";
    Measured all = new Measured(keys).parts("a/gpu", 100, 0, 60, 100);
    assertThat(all.exact("gpu")).isEqualTo(30);
    assertThat(all.exact("gpu-least")).isZero();

    Measured one = new Measured(keys).parts("a/gpu", 100, 0);
    assertThat(one.fact("gpu")).isNull();
    assertThat(one.fact("gpu-least").atMost()).isTrue();
  }

  @Test
  void aSilentGpuIsNoticedWhereTheSpreadIsUnknown() {
    Measured job =
        new Measured("'nodes': 'a,b', 'gpus': 3").with("a/gpu/0/7", 0).with("b/gpu/0/7", 0);
    assertThat(job.fact("gpu")).isNull();
    assertThat(job.with("b/gpu/1/7", 90).exact("gpu")).isEqualTo(30);
  }

  @Test
  void gpusMayGoByTheirPciAddressAndSlicesSayNothing() {
    String keys = "'gpus': 1, 'allocation': [{'node': 'a', 'gpuIds': ['0000:01:00.0']}]";
    assertThat(new Measured(keys).with("a/gpu/0000:01:00.0", 40).exact("gpu")).isEqualTo(40);
    assertThat(
            new Measured(keys + ", 'gpuModel': 'a100_1g.5gb'")
                .with("a/gpu/0000:01:00.0", 0)
                .reduction
                .metrics())
        .isEmpty();
  }

  @Test
  void nonsenseIsAGapAndASlightOvershootIsNot() {
    Measured job =
        new Measured(WHOLE + ", 'gpus': 1")
            .with("a/node-cores", 4)
            .with("a/cpu", minute -> minute < 10 ? 0 : 5000)
            .with("a/power", minute -> minute < 10 ? 0x1p63 : 200)
            .with("a/gpu/0", -2);
    assertThat(job.fact("cpu")).isNull();
    assertThat(job.reduction.unbelievable()).containsExactly(new SeriesKey("a", "cpu", "", ""));
    assertThat(job.exact("power")).isEqualTo(200);
    assertThat(job.exact("gpu")).isZero();
  }
}
