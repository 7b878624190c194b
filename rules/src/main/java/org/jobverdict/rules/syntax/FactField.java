package org.jobverdict.rules.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.node.ServiceState;
import org.jspecify.annotations.Nullable;

/**
 * A field that rules may read. The list is spelt out, not taken from the records, because stored
 * rules depend on every name in it.
 *
 * @param values the texts that it can hold; empty where it can hold any
 */
public record FactField(ValueType fact, String name, ValueType type, List<String> values) {

  private static final List<FactField> ALL = schema();

  public FactField {
    values = List.copyOf(values);
  }

  /** The fields of one type of fact. */
  public static List<FactField> of(ValueType fact) {
    return ALL.stream().filter(field -> field.fact == fact).toList();
  }

  public static @Nullable FactField find(ValueType fact, String name) {
    for (FactField field : ALL) {
      if (field.fact == fact && field.name.equals(name)) {
        return field;
      }
    }
    return null;
  }

  /** Whether it tells apart the facts of its type that one job has. */
  public boolean key() {
    return fact != ValueType.JOB && name.equals(fact == ValueType.METRIC ? "name" : "id");
  }

  private static List<FactField> schema() {
    List<FactField> all = new ArrayList<>();
    ValueType job = ValueType.JOB;
    add(all, job, ValueType.TEXT, "cluster id user account partition qos reservation name");
    choice(all, job, "state", Arrays.stream(JobState.values()).map(JobState::name).toList());
    choice(
        all, job, "launchMode", Arrays.stream(LaunchMode.values()).map(LaunchMode::word).toList());
    add(all, job, ValueType.TEXT, "commandLine script gpuModel text");
    add(all, job, ValueType.NUMBER, "exitCode waitSeconds elapsedSeconds timeLimitSeconds nodes");
    add(all, job, ValueType.NUMBER, "cores requestedCores tasks gpus memoryBytes");
    add(all, job, ValueType.NUMBER, "nodeCores nodeGpus");
    add(all, job, ValueType.BOOLEAN, "started running withoutGpus gpuIdsKnown");
    add(all, job, ValueType.BOOLEAN, "unevenAllocation firstNodeOnly");
    add(all, ValueType.METRIC, ValueType.TEXT, "name");
    add(all, ValueType.METRIC, ValueType.NUMBER, "avg min max avgMin avgMax coverage");
    add(all, ValueType.METRIC, ValueType.BOOLEAN, "atMost");
    choice(all, ValueType.METRIC, "source", Metric.SOURCES);
    add(all, ValueType.INDICATOR, ValueType.TEXT, "id");
    add(all, ValueType.INDICATOR, ValueType.NUMBER, "level value low high");
    add(all, ValueType.INDICATOR, ValueType.BOOLEAN, "atMost");
    add(all, ValueType.TAG, ValueType.TEXT, "id");
    add(all, ValueType.INCIDENT, ValueType.TEXT, "reason");
    choice(all, ValueType.INCIDENT, "group", Incident.GROUPS);
    choice(all, ValueType.INCIDENT, "severity", Incident.SEVERITIES);
    add(all, ValueType.INCIDENT, ValueType.TEXT, "title");
    add(all, ValueType.INCIDENT, ValueType.NUMBER, "runShare nodeShare");
    add(all, ValueType.INCIDENT, ValueType.BOOLEAN, "coversEnd wholeCluster");
    add(all, ValueType.NODE_DOWN, ValueType.TEXT, "node reason");
    add(all, ValueType.NODE_DOWN, ValueType.NUMBER, "secondsAfterEnd");
    add(all, ValueType.NODE_DOWN, ValueType.BOOLEAN, "maintenance");
    for (ValueType scale : ValueType.SCALES) {
      add(all, scale, ValueType.TEXT, "name");
      add(all, scale, ValueType.NUMBER, "nodes endings usualFailureShare");
      for (Trouble trouble : EnumSet.range(Trouble.OUTAGE, Trouble.STALL)) {
        add(all, scale, ValueType.NUMBER, trouble.fields());
      }
    }
    add(all, ValueType.SERVICE, ValueType.TEXT, "name");
    choice(all, ValueType.SERVICE, "state", ServiceState.STATES);
    add(all, ValueType.SERVICE, ValueType.NUMBER, "load warningSeconds criticalSeconds");
    return List.copyOf(all);
  }

  private static void add(List<FactField> all, ValueType fact, ValueType type, String names) {
    for (String name : names.split(" ", -1)) {
      all.add(new FactField(fact, name, type, List.of()));
    }
  }

  private static void choice(
      List<FactField> all, ValueType fact, String name, List<String> values) {
    all.add(new FactField(fact, name, ValueType.TEXT, values));
  }
}
