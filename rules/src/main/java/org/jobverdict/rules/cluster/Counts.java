package org.jobverdict.rules.cluster;

/** What happened on a node, a partition or a cluster within a window. What is not known is NaN. */
public record Counts(
    String name,
    double nodes,
    double endings,
    double usualFailureShare,
    double outages,
    double nodesDown,
    double longestOutageSeconds,
    double failures,
    double failedUsers,
    double failedNodes,
    double userSpread,
    double nodeSpread,
    double launchErrors,
    double launchErrorUsers,
    double stalledJobs,
    double stalledUsers,
    double stalledNodes) {
  /** Drools tells facts apart by their class, so each scale has its own. */
  public sealed interface Fact {
    Counts counts();
  }

  /** The fact {@code Node}. */
  public record OfNode(Counts counts) implements Fact {}

  /** The fact {@code Partition}. */
  public record OfPartition(Counts counts) implements Fact {}

  /** The fact {@code Cluster}. */
  public record OfCluster(Counts counts) implements Fact {}
}
