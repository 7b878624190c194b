package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.job.Usage;

/** Makes up jobs and rules, with many unknown values, zeros and values on a threshold. */
final class Seeded {
  private static final long GIB = 1L << 30;
  private static final List<String> PERCENT_METRICS =
      List.of("cpu", "gpu", "gpu-memory", "cpu-core", "gpu-least", "load", "io-read", "io-write");

  private final Random random;
  private int variables;

  Seeded(long seed) {
    random = new Random(seed);
  }

  List<JobRecord> jobs(int count) {
    List<JobRecord> jobs = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      JobRecord.Builder job = JobRecord.builder("c", Integer.toString(id));
      job.state = random.nextBoolean() ? JobState.COMPLETED : state();
      job.started = pick(true, true, true, true, null, false);
      job.name = pick(null, "a", "sim", "jupyter", "chamber", everyKeyword());
      job.partition = pick(null, "cpu", "gpu");
      job.launchMode = pick(null, LaunchMode.BATCH, LaunchMode.BATCH, LaunchMode.INTERACTIVE);
      job.elapsedSeconds = pick(null, 0L, 5L, 60L, 300L, 3600L, 3600L, 40_000L, 700_000L);
      job.timeLimitSeconds = pick(null, 0L, 3600L, 864_000L);
      job.nodeCount = pick(null, 0, 1, 1, 1, 2, 4);
      job.cores = pick(null, 0, 1, 1, 2, 4, 8, 48, 128);
      job.requestedCores = pick(null, job.cores, job.cores, 1, 4);
      job.tasks = pick(null, 0, 1, 8);
      job.gpus = pick(null, 0, 0, 0, 1, 1, 2, 4);
      job.gpuModel = pick(null, "a100", "a100_1g.10gb");
      job.memoryBytes = pick(null, 0L, 4 * GIB, 64 * GIB, 512 * GIB);
      if (random.nextInt(4) == 0) {
        job.allocation = List.of(new NodeShare("n1", null, null, List.of(), null, 64, 4));
      }
      if (random.nextInt(10) == 0) {
        job.usage = new Usage(9.0, GIB, GIB, GIB, null, null, null, null, Usage.Scope.FIRST_NODE);
      }
      job.metrics = metrics();
      jobs.add(job.build());
    }
    return jobs;
  }

  /** Indicators i0 to i3 and tags t0 upwards, each of which names only those before it. */
  String rules(int tags) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      String bound = "@bound(\"" + (i % 2 == 0 ? "lower" : "upper") + "\") @low(2) @high(50)";
      String when = "Metric(name in (\"cpu\", \"" + PERCENT_METRICS.get(i) + "\"), $v : avg)";
      text.append(Fixtures.indicator("i" + i, bound, when, "$v * 2"));
    }
    for (int i = 0; i < tags; i++) {
      List<String> scope = new ArrayList<>();
      StringBuilder when = new StringBuilder();
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        when.append(condition(2, i, scope)).append('\n');
      }
      text.append(Fixtures.tag("t" + i, when.toString()));
    }
    return text.toString();
  }

  private String condition(int depth, int tags, List<String> scope) {
    return switch (depth == 0 ? 9 : random.nextInt(9)) {
      case 0, 1 -> "not (" + condition(depth - 1, tags, new ArrayList<>(scope)) + ")";
      case 2 -> "exists (" + condition(depth - 1, tags, new ArrayList<>(scope)) + ")";
      case 3 ->
          "(%s or %s)"
              .formatted(
                  condition(depth - 1, tags, new ArrayList<>(scope)),
                  condition(depth - 1, tags, new ArrayList<>(scope)));
      case 4 ->
          "(%s and %s)"
              .formatted(condition(depth - 1, tags, scope), condition(depth - 1, tags, scope));
      default -> pattern(tags, scope);
    };
  }

  private String pattern(int tags, List<String> scope) {
    String variable = "$x" + variables++;
    String text;
    switch (random.nextInt(tags == 0 ? 7 : 8)) {
      case 0, 1, 2 -> {
        String[] fields = {"cores", "gpus", "tasks", "nodes"};
        text = "Job(" + test(scope, fields) + ", " + variable + " : " + pick(fields) + ")";
      }
      case 3 ->
          text =
              "Metric(name == \"%s\", %s, %s : avg)"
                  .formatted(pick("cpu", "gpu"), test(scope, "avg", "max"), variable);
      case 4 ->
          text =
              "(Metric(name == \"load\", %1$s : avg) or Job(%2$s, %1$s : gpus))"
                  .formatted(variable, pick("partition != \"gpu\"", "name not in (\"a\", \"b\")"));
      case 5 ->
          text =
              "Metric(name in (\"cpu\", \"gpu\"), %s, %s : avg)"
                  .formatted(test(scope, "avg", "max"), variable);
      case 6 -> {
        text =
            "Indicator(id == \"i%d\", %s, %s : level)"
                .formatted(random.nextInt(4), test(scope, "level", "value"), variable);
      }
      default -> {
        return "Tag(id == \"t" + random.nextInt(tags) + "\")";
      }
    }
    scope.add(variable);
    return text;
  }

  private String test(List<String> scope, String... fields) {
    String other = scope.isEmpty() || random.nextBoolean() ? pick(fields) : pick(scope);
    String left = pick(fields) + pick("", " / " + other, " - " + other, " * " + other);
    String test = left + pick(" < ", " <= ", " > ", " >= ", " == ", " != ") + pick(0, 1, 2, 20);
    return pick(test, test, "!(" + test + ")");
  }

  private List<Metric> metrics() {
    List<Metric> metrics = new ArrayList<>();
    for (String name : PERCENT_METRICS) {
      offer(metrics, name, name.startsWith("cpu") == name.contains("-") ? 0.6 : 0.8, percent());
    }
    offer(metrics, "memory", 0.8, GIB * pick(0, 0.5, 3.9, 30, 100).doubleValue());
    offer(metrics, "gpu-memory-bytes", 0.6, GIB * pick(1.0, 30.0));
    offer(metrics, "disk-read", 0.2, pick(0.0, 350.0, 400.0));
    offer(metrics, "disk-write", 0.2, pick(0.5, 600.0));
    return metrics;
  }

  private void offer(List<Metric> metrics, String name, double chance, double avg) {
    if (random.nextDouble() < chance) {
      double unknown = Double.NaN;
      metrics.add(
          new Metric(
              name,
              avg,
              unknown,
              pick(unknown, avg, avg),
              pick(unknown, 0.0, avg),
              pick(unknown, avg),
              random.nextInt(5) == 0,
              Metric.SERIES,
              random.nextInt(12) == 0 ? 0.2 : 1));
    }
  }

  private double percent() {
    return pick(0.0, 0.0, 0.5, 1.0, 2.0, 6.0, 20.0, 45.0, 80.0, 99.0, 100 * random.nextDouble());
  }

  private JobState state() {
    return pick(
        null,
        JobState.FAILED,
        JobState.TIMEOUT,
        JobState.NODE_FAIL,
        JobState.OUT_OF_MEMORY,
        JobState.RUNNING);
  }

  private static String everyKeyword() {
    return "ansys cp2k matlab g16 lmp openfoam pw.x alphafold namd gmx amber22 tensorflow torch"
        + " blastn orca vasp wrf io500";
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
