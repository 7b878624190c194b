package org.jobverdict.sample;

import java.util.List;
import java.util.Random;

/**
 * A job of the demo's year before it is scheduled.
 *
 * @param seconds how long it runs unless a node fails
 * @param cores on each node
 * @param cpu the busy share of the cores in percent while it works, as {@code gpu} is of the GPUs
 * @param memoryShare its peak, from 0 to 1
 */
record Request(
    Habit habit,
    int user,
    String name,
    long submit,
    long seconds,
    long limit,
    String state,
    int nodes,
    int cores,
    double cpu,
    double gpu,
    double memoryShare) {

  static Request draw(Habit habit, long submit, Random random) {
    Workload work = habit.work();
    long seconds = Math.round(work.seconds().skewed(random));
    long limit = SampleJob.limitAbove(seconds * (1.05 + 0.6 * random.nextDouble()));
    boolean small = work.cpu().high() < 5 || random.nextInt(12) == 0;
    double memory = small ? 0.03 + 0.1 * random.nextDouble() : 0.4 + 0.45 * random.nextDouble();
    return new Request(
        habit,
        pick(habit.users(), random),
        pick(work.names(), random),
        submit,
        work.state().equals("TIMEOUT") ? limit : seconds,
        limit,
        work.state(),
        1 + random.nextInt(work.maxNodes()),
        pick(work.cores(), random),
        work.cpu().even(random),
        work.gpu().even(random),
        work.state().equals("OUT_OF_MEMORY") ? 0.998 : memory);
  }

  /** The same work on one node, as the story needs it. */
  Request staged(int owner, long length, String ending) {
    return new Request(
        habit,
        owner,
        name,
        submit,
        length,
        SampleJob.limitAbove(2.0 * length),
        ending,
        1,
        cores,
        cpu,
        gpu,
        memoryShare);
  }

  int gpus() {
    return habit.work().gpus();
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
