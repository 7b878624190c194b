package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Verdict;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What no test of a single rule can show: that the built-in rules make sense together. */
class CatalogueAdviceTest {
  private static final int JOBS = 6000;
  private static final long GIB = 1L << 30;
  private static final Set<String> MORE_MEMORY = Set.of("out-of-memory", "memory-near-limit");
  private static final Set<String> LESS_MEMORY = Set.of("too-much-memory", "much-memory-per-gpu");
  private static final Pattern MEMORY_LINE = Pattern.compile("--mem=(\\d+)G");
  private static final Pattern TIME_LINE = Pattern.compile("--time=(\\d+)-(\\d+):(\\d+):(\\d+)");
  private static final Pattern CORES_LINE = Pattern.compile("--cpus-per-task=(\\d+)");

  /** With the greatest value of each. */
  private static final Map<String, Double> FROM_SERIES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("idle-at-end", 2e4),
              Map.entry("gpu-idle-at-end", 2e4),
              Map.entry("slow-at-end", 2e4),
              Map.entry("imbalance", 100.0),
              Map.entry("memory-trend", 5e10),
              Map.entry("memory-trend-fit", 100.0),
              Map.entry("io-loss", 20.0),
              Map.entry("disk-read", 500.0),
              Map.entry("network-locality", 4.0),
              Map.entry("mpi-bytes", 1e10),
              Map.entry("mpi-packets", 1e6),
              Map.entry("packet-size", 4e3),
              Map.entry("cache-miss-ratio", 20.0),
              Map.entry("llc-misses", 1e8),
              Map.entry("ecc-error-count", 2.0),
              Map.entry("cpu-user", 100.0),
              Map.entry("flops-share", 20.0),
              Map.entry("memory-bandwidth-share", 100.0)));

  private static RuleSet rules;
  private static List<Verdict> verdicts;

  @BeforeAll
  static void judgeSeededJobs() throws InvalidRulesException {
    rules = RuleSet.compile(RuleFiles.builtIn());
    Random random = new Random(20260302);
    verdicts = new ArrayList<>();
    for (int id = 0; id < JOBS; id++) {
      verdicts.add(rules.judge(job(id, random)));
    }
  }

  @Test
  void theJobsReachEveryConclusionThatIsSwitchedOn() {
    List<String> expected =
        RuleFiles.builtIn().rules().entrySet().stream()
            .filter(file -> file.getValue().contains("verdict.conclude()"))
            .filter(file -> !file.getValue().contains("@disabled(true)"))
            .map(file -> ruleId(file.getKey()))
            .toList();

    assertThat(verdicts.stream().flatMap(verdict -> ids(verdict).stream()).distinct())
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(verdicts.stream().flatMap(verdict -> verdict.failures().stream())).isEmpty();
  }

  @Test
  void adviceIsNeverEmptyOrHalfFilledIn() {
    assertThat(verdicts.stream().flatMap(verdict -> verdict.conclusions().stream()))
        .allSatisfy(
            conclusion ->
                assertThat(conclusion.advice())
                    .as(conclusion.id())
                    .isNotBlank()
                    .doesNotContain("{", "NaN", "Infinity", "null"));
  }

  @Test
  void noJobIsToldToAskForBothMoreAndLessMemory() {
    assertThat(verdicts.stream().filter(verdict -> advised(verdict, MORE_MEMORY)))
        .isNotEmpty()
        .noneMatch(verdict -> advised(verdict, LESS_MEMORY));
  }

  @Test
  void noJobIsToldToAskForBothMoreAndLessTime() {
    assertThat(verdicts.stream().filter(verdict -> ids(verdict).contains("timeout")))
        .isNotEmpty()
        .noneMatch(verdict -> ids(verdict).contains("time-limit-too-long"));
  }

  @Test
  void linesToPasteNeverDisagree() {
    for (Verdict verdict : verdicts) {
      for (Pattern line : List.of(MEMORY_LINE, TIME_LINE, CORES_LINE)) {
        assertThat(lines(verdict, line).map(MatchResult::group).distinct())
            .as("%s", verdict.conclusions())
            .hasSizeLessThan(2);
      }
    }
  }

  @Test
  void memoryToPasteCoversTheFullestNodeAndMovesAsAdvised() {
    assertThat(verdicts.stream().filter(verdict -> lines(verdict, MEMORY_LINE).count() > 0))
        .isNotEmpty()
        .allSatisfy(
            verdict -> {
              JobRecord job = verdict.job();
              double had = Known.orNaN(job.memoryBytes()) / Known.orNaN(job.nodeCount());
              double pasted = GIB * number(lines(verdict, MEMORY_LINE).toList().get(0), 1);
              if (advised(verdict, LESS_MEMORY)) {
                assertThat(pasted)
                    .isGreaterThan(Known.orNaN(job.usage().nodeMemoryBytes()))
                    .isLessThan(had);
              } else {
                assertThat(pasted).isGreaterThan(had);
              }
            });
  }

  @Test
  void timeToPasteCoversTheRunAndMovesAsAdvised() {
    assertThat(verdicts.stream().filter(verdict -> lines(verdict, TIME_LINE).count() > 0))
        .isNotEmpty()
        .allSatisfy(
            verdict -> {
              JobRecord job = verdict.job();
              MatchResult line = lines(verdict, TIME_LINE).toList().get(0);
              long pasted =
                  Duration.ofDays(number(line, 1))
                      .plusHours(number(line, 2))
                      .plusMinutes(number(line, 3))
                      .plusSeconds(number(line, 4))
                      .toSeconds();
              assertThat(pasted).isGreaterThan(job.elapsedSeconds());
              if (job.state() == JobState.COMPLETED) {
                assertThat(pasted).isLessThan(job.timeLimitSeconds());
              }
            });
  }

  @Test
  void withoutMetricsTheOnlyProblemIsALaunchError() {
    Stream<String> problems =
        verdicts.stream()
            .map(verdict -> rules.judge(unmeasured(verdict.job())))
            .flatMap(verdict -> verdict.conclusions().stream())
            .filter(conclusion -> conclusion.kind() == Conclusion.Kind.PROBLEM)
            .map(Conclusion::id);

    assertThat(problems.distinct()).containsExactly("launch-error");
  }

  private static List<String> ids(Verdict verdict) {
    return verdict.conclusions().stream().map(Conclusion::id).toList();
  }

  private static boolean advised(Verdict verdict, Set<String> advice) {
    return !Collections.disjoint(ids(verdict), advice);
  }

  private static Stream<MatchResult> lines(Verdict verdict, Pattern line) {
    return verdict.conclusions().stream().flatMap(found -> line.matcher(found.advice()).results());
  }

  private static long number(MatchResult line, int group) {
    return Long.parseLong(line.group(group));
  }

  private static JobRecord unmeasured(JobRecord job) {
    JobRecord.Builder copy = job.toBuilder();
    copy.usage = Usage.NONE;
    copy.metrics = List.of();
    return copy.build();
  }

  private static JobRecord job(int id, Random random) {
    JobRecord.Builder job = JobRecord.builder("default", Integer.toString(id));
    int nodes = pick(random, 1, 1, 1, 1, 2, 4, 16);
    int cores = nodes * pick(random, 1, 1, 2, 4, 8, 16, 32, 128);
    long limit = 60L * pick(random, 10, 60, 240, 1440, 4320, 14400);
    long memory = nodes * GIB * pick(random, 1, 4, 16, 64, 200, 500);
    job.state = random.nextBoolean() ? JobState.COMPLETED : state(random);
    long elapsed =
        job.state == JobState.TIMEOUT
            ? limit + random.nextInt(30)
            : 1 + (long) (limit * Math.pow(random.nextDouble(), 3));
    job.name = pick(random, "run", "train", "gmx-md", "relax", "sweep", "jupyter");
    job.launchMode = random.nextInt(8) == 0 ? LaunchMode.INTERACTIVE : LaunchMode.BATCH;
    job.elapsedSeconds = elapsed;
    job.timeLimitSeconds = limit;
    job.nodeCount = nodes;
    job.cores = cores;
    job.requestedCores = random.nextInt(6) == 0 ? nodes : cores;
    job.tasks = pick(random, nodes, nodes, cores);
    job.partition = id % 9 == 0 ? "gpu" : "normal";
    job.gpus = nodes * pick(random, 0, 0, 0, 0, 1, 1, 2, 4);
    job.memoryBytes = memory;
    double cpu = pick(random, 0.001, 0.02, 1.0 / cores, random.nextDouble(), 0.95);
    job.usage = usage(random, cpu * cores * elapsed, memory, nodes, elapsed);
    job.metrics = random.nextBoolean() ? summary(random, job, 100 * cpu) : List.of();
    forgetSomething(random, job);
    return job.build();
  }

  private static JobState state(Random random) {
    return pick(
        random,
        JobState.FAILED,
        JobState.TIMEOUT,
        JobState.OUT_OF_MEMORY,
        JobState.CANCELLED,
        JobState.NODE_FAIL,
        JobState.RUNNING);
  }

  private static Usage usage(Random random, double cpuSeconds, long memory, int nodes, long run) {
    long fullestNode = (long) (pick(random, 0.01, random.nextDouble(), 0.99) * memory / nodes);
    long peak = fullestNode + (long) ((nodes - 1) * fullestNode * pick(random, 0.1, 1.0));
    long moved = run * pick(random, 1_000L, 5_000_000L);
    Usage.Scope scope =
        nodes > 1 && random.nextInt(8) == 0 ? Usage.Scope.FIRST_NODE : Usage.Scope.WHOLE_JOB;
    return new Usage(cpuSeconds, peak, peak, fullestNode, null, null, moved, moved, scope);
  }

  private static List<Metric> summary(Random random, JobRecord.Builder job, double cpu) {
    double coresPerNode = Known.orNaN(job.cores) / Known.orNaN(job.nodeCount);
    List<Metric> metrics = new ArrayList<>();
    metrics.add(
        Metric.average(MetricNames.CPU, cpu, Metric.SUMMARY)
            .withNodeRange(pick(random, cpu, cpu, cpu, 0.0), cpu));
    metrics.add(
        Metric.average("load", coresPerNode * cpu / 100 * pick(random, 1, 1, 4), Metric.SUMMARY));
    if (Objects.requireNonNull(job.gpus) > 0) {
      double gpu = pick(random, 0.0, 12.0, 100 * random.nextDouble(), 90.0);
      metrics.add(Metric.average(MetricNames.GPU, gpu, Metric.SUMMARY));
      metrics.add(Metric.average(MetricNames.GPU_LEAST, pick(random, gpu, 0.0), Metric.SUMMARY));
      metrics.add(
          Metric.peak(MetricNames.GPU_MEMORY_BYTES, pick(random, 2.0, 30.0) * GIB, Metric.SUMMARY));
    }
    FROM_SERIES.forEach(
        (name, most) ->
            metrics.add(
                Metric.average(name, most * Math.pow(random.nextDouble(), 3), Metric.SERIES)));
    return metrics;
  }

  /** Real dumps lack columns, and advice must still say something. */
  private static void forgetSomething(Random random, JobRecord.Builder job) {
    switch (random.nextInt(12)) {
      case 0 -> job.tasks = null;
      case 1 -> job.memoryBytes = null;
      case 2 -> job.timeLimitSeconds = null;
      case 3 -> job.requestedCores = null;
      case 4 -> job.gpus = null;
      case 5 -> job.cores = null;
      default -> {}
    }
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String ruleId(String file) {
    return file.substring(file.lastIndexOf('/') + 1, file.lastIndexOf('.'));
  }
}
