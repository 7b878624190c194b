package org.jobverdict.facts.series;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins the hardware threads of a core. No series says which they are, so of the two numberings in
 * use, the one that fits the job's CPUs and is kinder to it is taken.
 */
final class Siblings {
  private Siblings() {}

  /**
   * The use of the least busy core, in percent.
   *
   * @param use by CPU number; not empty
   * @param cpus how many the node has
   */
  static double leastCore(Map<Integer, Double> use, int cpus, @Nullable Integer threadsPerCore) {
    double least = Collections.min(use.values());
    int threads = threadsPerCore == null ? 2 : threadsPerCore;
    if (threads > 1 && cpus >= threads && cpus % threads == 0) {
      least = Math.max(least, joined(use, threads, cpu -> cpu % (cpus / threads)));
    }
    if (threads > 1 && threadsPerCore != null) {
      least = Math.max(least, joined(use, threads, cpu -> cpu / threads));
    }
    return least;
  }

  /** 0 unless the CPUs make whole cores in this numbering. */
  private static double joined(Map<Integer, Double> use, int threads, IntUnaryOperator coreOf) {
    Map<Integer, Double> cores = new HashMap<>();
    use.forEach((cpu, busy) -> cores.merge(coreOf.applyAsInt(cpu), busy, Double::sum));
    return cores.size() * threads == use.size() ? Collections.min(cores.values()) : 0;
  }
}
