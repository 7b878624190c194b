package org.jobverdict.sample;

import java.util.List;
import java.util.Random;

/**
 * One kind of work, with the ranges from which its jobs are drawn.
 *
 * @param weight how many submissions of each round are of this kind
 * @param cores choices of cores per node
 * @param gpus per node
 * @param cpu busy share of the cores in percent, as {@code gpu} is of the GPUs
 */
record Workload(
    int weight,
    List<String> names,
    Launch launch,
    int maxNodes,
    List<Integer> cores,
    int gpus,
    Range cpu,
    Range gpu,
    Range seconds,
    String state,
    Monitoring monitoring) {

  /** How the work is started, which decides the steps that sacct lists. */
  enum Launch {
    SCRIPT,
    ARRAY,
    /** A script that calls srun with one task for each core. */
    MPI,
    SALLOC
  }

  /** What the cluster recorded. */
  enum Monitoring {
    ACCOUNTING,
    /** Accounting and a Jobstats summary. */
    SUMMARY,
    NOTHING
  }

  record Range(double low, double high) {
    /** Most draws lie near the low end, as run times do. */
    double skewed(Random random) {
      return low * StrictMath.pow(high / low, random.nextDouble());
    }

    double even(Random random) {
      return low + (high - low) * random.nextDouble();
    }
  }

  static Builder kind(int weight, Launch launch, String... names) {
    return new Builder(weight, launch, List.of(names));
  }

  /** Starts from a healthy job on one core. */
  static final class Builder {
    private final int weight;
    private final Launch launch;
    private final List<String> names;
    private int maxNodes = 1;
    private List<Integer> cores = List.of(1);
    private int gpus;
    private Range cpu = new Range(88, 99.5);
    private Range gpu = new Range(0, 0);
    private Range seconds = new Range(900, 86_400);
    private String state = "COMPLETED";
    private Monitoring monitoring = Monitoring.ACCOUNTING;

    private Builder(int weight, Launch launch, List<String> names) {
      this.weight = weight;
      this.launch = launch;
      this.names = names;
    }

    Builder nodes(int most) {
      maxNodes = most;
      return this;
    }

    Builder cores(Integer... choices) {
      cores = List.of(choices);
      return this;
    }

    Builder gpus(int count, double lowPercent, double highPercent) {
      gpus = count;
      gpu = new Range(lowPercent, highPercent);
      return this;
    }

    Builder cpu(double lowPercent, double highPercent) {
      cpu = new Range(lowPercent, highPercent);
      return this;
    }

    Builder seconds(double low, double high) {
      seconds = new Range(low, high);
      return this;
    }

    Builder hours(double low, double high) {
      return seconds(low * 3600, high * 3600);
    }

    Builder state(String word) {
      state = word;
      return this;
    }

    Builder monitoring(Monitoring recorded) {
      monitoring = recorded;
      return this;
    }

    Workload build() {
      return new Workload(
          weight, names, launch, maxNodes, cores, gpus, cpu, gpu, seconds, state, monitoring);
    }
  }
}
