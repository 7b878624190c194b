package org.jobverdict.rules.syntax;

import java.util.List;

/** The type of an expression: a value, or a whole fact. */
public enum ValueType {
  NUMBER("a number"),
  TEXT("text"),
  BOOLEAN("true or false"),
  JOB("Job"),
  METRIC("Metric"),
  INDICATOR("Indicator"),
  TAG("Tag"),
  DISPUTE("Dispute"),
  INCIDENT("Incident"),
  NODE_DOWN("NodeDown"),
  // The facts of cluster rules. Of those that a condition needs, the first here is its subject.
  NODE("Node"),
  PARTITION("Partition"),
  CLUSTER("Cluster"),
  SERVICE("Service");

  /** The facts that count events, the narrowest first. */
  public static final List<ValueType> SCALES = List.of(NODE, PARTITION, CLUSTER);

  private final String label;

  ValueType(String label) {
    this.label = label;
  }

  /** How messages name it; for a fact, its name in DRL. */
  public String label() {
    return label;
  }

  /** Whether it is a fact from outside the job's record, which most jobs lack. */
  public boolean circumstance() {
    return this == DISPUTE || this == INCIDENT || this == NODE_DOWN;
  }

  /** Whether it is a fact of cluster rules. */
  public boolean ofCluster() {
    return compareTo(NODE) >= 0;
  }

  public boolean fact() {
    return this != NUMBER && this != TEXT && this != BOOLEAN;
  }
}
