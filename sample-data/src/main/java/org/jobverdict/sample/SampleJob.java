package org.jobverdict.sample;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * One invented job and what it really used.
 *
 * @param submit in seconds since 1970, as is {@code start}
 * @param memoryGib allocated on each node
 * @param memoryShare the used part of it, from 0 to 1
 */
record SampleJob(
    Workload workload,
    String id,
    long rawId,
    int user,
    String name,
    long submit,
    long start,
    long elapsedSeconds,
    long limitSeconds,
    int firstNode,
    int nodes,
    int coresPerNode,
    int memoryGib,
    double cpuPercent,
    double gpuPercent,
    double memoryShare) {

  private static final int USERS_PER_GROUP = 60;
  private static final List<String> ACCOUNTS =
      List.of("physics", "chemistry", "biology", "climate", "computing", "engineering");
  private static final List<Integer> LIMIT_HOURS = List.of(1, 2, 4, 8, 12, 24, 48, 72);

  static SampleJob draw(Workload workload, long rawId, long submit, int users, Random random) {
    long elapsed = Math.round(workload.seconds().skewed(random));
    long limit = limitAbove(elapsed * (1.1 + random.nextDouble()));
    if (workload.state().equals("TIMEOUT")) {
      limit = limitAbove((double) elapsed);
      elapsed = limit + random.nextInt(30);
    }
    int cores = pick(workload.cores(), random);
    // Habits belong to people: each kind of work has a few users who submit most of it.
    int regular = Workloads.ALL.indexOf(workload) * 5;
    int user = 1 + (regular + (int) (users * StrictMath.pow(random.nextDouble(), 5))) % users;
    return new SampleJob(
        workload,
        Long.toString(rawId),
        rawId,
        user,
        pick(workload.names(), random),
        submit,
        submit + Math.round(new Workload.Range(1, 14_400).skewed(random)),
        elapsed,
        limit,
        1 + random.nextInt(workload.gpus() > 0 ? 16 : 120),
        1 + random.nextInt(workload.maxNodes()),
        cores,
        Math.max(cores * 2, workload.gpus() * 16),
        workload.cpu().even(random),
        workload.gpu().even(random),
        workload.cpu().high() < 5 || random.nextInt(12) == 0
            ? 0.02 + 0.08 * random.nextDouble()
            : 0.35 + 0.5 * random.nextDouble());
  }

  /** A task of the array that this job describes, with a run time and use of its own. */
  SampleJob task(int index, long taskRawId, Random random) {
    return new SampleJob(
        workload,
        id + "_" + index,
        taskRawId,
        user,
        name,
        submit,
        start + index,
        Math.round(elapsedSeconds * (0.7 + 0.3 * random.nextDouble())),
        limitSeconds,
        1 + random.nextInt(120),
        nodes,
        coresPerNode,
        memoryGib,
        workload.cpu().even(random),
        gpuPercent,
        memoryShare);
  }

  String userName() {
    return (user < 10 ? "u0" : "u") + user;
  }

  String account() {
    return ACCOUNTS.get(user % ACCOUNTS.size())
        + (user < USERS_PER_GROUP ? "" : "-" + user / USERS_PER_GROUP);
  }

  String partition() {
    return workload.gpus() > 0 ? "gpu" : "cpu";
  }

  int cores() {
    return nodes * coresPerNode;
  }

  double cpuSeconds() {
    return cpuPercent / 100 * cores() * elapsedSeconds;
  }

  long usedBytesPerNode() {
    double share = workload.state().equals("OUT_OF_MEMORY") ? 0.998 : memoryShare;
    return Math.round(share * memoryGib * (1L << 30));
  }

  /** Of the 40 GiB on each GPU. */
  long usedBytesPerGpu() {
    return Math.round(gpuPercent * 0.008 * (40L << 30));
  }

  String node(int index) {
    return nodePrefix() + nodeNumber(index);
  }

  String nodeList() {
    return nodes == 1
        ? node(0)
        : String.format(
            Locale.ROOT, "%s[%s-%s]", nodePrefix(), nodeNumber(0), nodeNumber(nodes - 1));
  }

  private String nodePrefix() {
    return workload.gpus() > 0 ? "gpu" : "cn";
  }

  private String nodeNumber(int index) {
    return Integer.toString(1000 + firstNode + index).substring(1);
  }

  static long limitAbove(double seconds) {
    for (int hours : LIMIT_HOURS) {
      if (hours * 3600 >= seconds) {
        return hours * 3600L;
      }
    }
    return 7 * 86_400L;
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
