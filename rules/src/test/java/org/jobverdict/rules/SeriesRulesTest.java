package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.series.Reduction;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.Topology;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Suggestion;
import org.jobverdict.rules.verdict.Verdict;
import org.junit.jupiter.api.Test;

/** Series drive the built-in rules: each case spoils one thing in a healthy job of ten hours. */
class SeriesRulesTest {
  private static final RuleSet RULES = Fixtures.compile(RuleFiles.builtIn());
  private static final int MINUTES = 600;
  private static final Topology APART =
      Topology.parse("SwitchName=x Nodes=a,c\nSwitchName=y Nodes=b,d");

  /** Two whole nodes of 32 cores. */
  private static final class Job {
    private final Map<SeriesKey, IntToDoubleFunction> series = new LinkedHashMap<>();
    private final String keys;

    Job(String keys) {
      this.keys = keys;
      both("node-cores", m -> 32).both("cpu", m -> 97).both("load", m -> 32);
      both("memory", m -> 2e10 + m % 7 * 1e8).both("mpi-bytes", m -> 1e8);
      both("mpi-packets", m -> 5e4).both("disk-write", m -> 2).both("ecc-errors", m -> 0);
    }

    Job on(String node, String name, String part, IntToDoubleFunction byMinute) {
      series.put(new SeriesKey(node, name, part, ""), byMinute);
      return this;
    }

    Job both(String name, IntToDoubleFunction byMinute) {
      return on("a", name, "", byMinute).on("b", name, "", byMinute);
    }

    Job gpus(IntToDoubleFunction first, IntToDoubleFunction others) {
      on("a", "gpu", "0", first).on("a", "gpu", "1", others);
      return on("b", "gpu", "0", others).on("b", "gpu", "1", others);
    }

    JobRecord record(int minutes) {
      return Fixtures.job("nodes: 'a,b', cores: 64, elapsedSeconds: " + 60 * minutes + ", " + keys);
    }

    /** Over its last minutes. */
    Reduction reduced(JobRecord job, int minutes) {
      Instant end = Instant.ofEpochSecond(60L * MINUTES);
      Reduction reduction = Reduction.of(job, end.minusSeconds(60L * minutes), end, APART);
      series.forEach(
          (key, values) -> {
            Series.Builder points = Series.builder(key, 60);
            for (int minute = 0; minute < MINUTES; minute++) {
              // Now and then, a sample is lost.
              points.add(
                  60L * minute, minute % 50 == 3 ? Double.NaN : values.applyAsDouble(minute));
            }
            reduction.add(points.build());
          });
      return reduction;
    }

    Verdict judged(int minutes) {
      JobRecord.Builder measured = record(minutes).toBuilder();
      measured.metrics = reduced(measured.build(), minutes).metrics();
      return RULES.judge(measured.build());
    }

    List<String> ids() {
      return judged(MINUTES).conclusions().stream().map(Conclusion::id).toList();
    }
  }

  private static Job cpus() {
    return new Job("gpus: 0");
  }

  @Test
  void aHealthyJobIsToldNothing() {
    assertThat(cpus().ids()).isEmpty();
    assertThat(cpus().judged(MINUTES).outcome()).isEqualTo(Outcome.EFFICIENT);
    assertThat(new Job("gpus: 4").gpus(m -> 80, m -> 80).ids()).isEmpty();
  }

  @Test
  void nodesAndCores() {
    assertThat(cpus().on("b", "cpu", "", m -> 0.4).ids())
        .contains("unused-node")
        .doesNotContain("node-imbalance");
    assertThat(cpus().on("b", "cpu", "", m -> 65).ids()).containsExactly("node-imbalance");
    assertThat(cpus().both("cpu", m -> 0.4).ids())
        .contains("no-cpu-use")
        .doesNotContain("unused-node", "node-imbalance", "idle-at-end", "work-rate-collapse");
    assertThat(cpus().both("load", m -> 128).ids()).containsExactly("oversubscribed-cores");
  }

  @Test
  void theEndOfTheRun() {
    assertThat(cpus().both("cpu", m -> m < 420 ? 97 : 0.4).ids())
        .containsExactly("idle-at-end", "modest-cpu-use");
    assertThat(cpus().both("cpu", m -> m < 420 ? 97 : 3.2).ids())
        .containsExactly("work-rate-collapse", "modest-cpu-use");
  }

  @Test
  void gpusOverTheRunAndOverAWindow() {
    assertThat(new Job("gpus: 4").gpus(m -> 0, m -> 80).ids()).containsExactly("unused-gpu");
    IntToDoubleFunction stops = minute -> minute < 360 ? 90 : 0;
    Job stopped = new Job("gpus: 4, state: RUNNING").gpus(stops, stops);
    assertThat(stopped.ids()).containsExactly("gpu-idle-at-end");
    assertThat(stopped.judged(120).conclusion().id()).isEqualTo("no-gpu-use");
  }

  @Test
  void aSessionThatWasLeftIsIdleInAWindow() {
    Job left =
        new Job("gpus: 0, state: RUNNING, launchMode: interactive")
            .both("cpu", m -> m < 500 ? 97 : 0.4);
    assertThat(left.judged(MINUTES).outcome()).isEqualTo(Outcome.EFFICIENT);
    assertThat(left.judged(60).conclusion().id()).isEqualTo("idle-interactive");
  }

  @Test
  void jobsOfFiveUsersThatStallTogetherSuggestAnIncident() {
    for (int apart : new int[] {1, 30}) {
      List<Stall> stalls = new ArrayList<>();
      for (int user = 0; user < 5; user++) {
        int stop = 300 + user * apart;
        Job job = new Job("gpus: 0, id: '%d', user: u%1$d".formatted(user));
        job.both("cpu", m -> m < stop ? 97 : 0.4);
        stalls.addAll(job.reduced(job.record(MINUTES), MINUTES).stalls(Duration.ofMinutes(5)));
      }
      ClusterHistory history =
          new ClusterHistory("c", Map.of(), List.of(), List.of(), stalls, List.of(), List.of());
      assertThat(RULES.suggest(history).stream().map(Suggestion::rule).toList())
          .isEqualTo(apart == 1 ? List.of("jobs-stalling") : List.of());
    }
  }

  @Test
  void memory() {
    assertThat(cpus().both("memory", m -> 1e9 + 3e7 * m).ids()).containsExactly("growing-memory");
    Job spike =
        new Job("gpus: 0, memoryBytes: 800G")
            .on("a", "memory", "", m -> m == 77 ? 100.0 * (1 << 30) : 2e10);
    assertThat(spike.judged(MINUTES).adviceOf("too-much-memory")).endsWith("--mem=120G");
  }

  @Test
  void storage() {
    assertThat(cpus().both("disk-write", m -> 450).ids()).containsExactly("heavy-disk-use");
    assertThat(cpus().both("cpu-iowait", m -> 25).ids()).containsExactly("blocked-on-io");
    Job dips =
        cpus()
            .both("cpu", m -> m % 60 < 10 ? 5 : 97)
            .both("lustre-read", m -> m % 60 < 10 ? 900 : 0);
    assertThat(dips.ids()).containsExactly("blocked-on-io");
  }

  @Test
  void networkAndHardware() {
    assertThat(cpus().both("mpi-bytes", m -> 4e9).ids()).containsExactly("poor-network-locality");
    assertThat(cpus().both("mpi-packets", m -> 2e6).ids()).containsExactly("tiny-packets");
    assertThat(cpus().both("l1-misses", m -> 3e8).both("llc-misses", m -> 2e8).ids())
        .containsExactly("poor-cache-use");
    assertThat(cpus().on("b", "ecc-errors", "", m -> m == 99 ? 1 / 60.0 : 0).ids())
        .containsExactly("ecc-errors");
  }
}
