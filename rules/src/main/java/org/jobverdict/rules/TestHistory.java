package org.jobverdict.rules;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.node.ServiceState;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the history of a cluster rule's test case. */
final class TestHistory {
  private static final String KEYS = "cluster partitions outages endings stalls services incidents";
  private static final String JOB_KEYS = "count everySeconds users partition nodes ";

  /** One of the jobs that an entry stands for. */
  private record Dealt(
      String id,
      @Nullable String user,
      @Nullable String partition,
      List<String> nodes,
      long delaySeconds) {}

  private int jobs;

  private TestHistory() {}

  /** Throws IllegalArgumentException, naming the key and the cause. */
  static ClusterHistory read(JsonNode history) {
    String cluster = new TestKeys("history", history, KEYS).text("cluster", "default");
    TestHistory reader = new TestHistory();
    return new ClusterHistory(
        cluster,
        partitions(history),
        TestEvents.outages(history),
        reader.endings(history),
        reader.stalls(history),
        services(history),
        TestEvents.incidents(history));
  }

  private static Map<String, List<String>> partitions(JsonNode history) {
    Map<String, List<String>> partitions = new HashMap<>();
    long nodes = 0;
    for (TestKeys keys : TestKeys.list(history, "partitions", "name nodes")) {
      List<String> hosts = keys.hosts("nodes");
      nodes += hosts.size();
      TestEvents.checkSize("partitions", nodes);
      partitions.put(keys.required("name"), hosts);
    }
    return partitions;
  }

  private List<JobEnding> endings(JsonNode history) {
    List<JobEnding> endings = new ArrayList<>();
    List<String> states =
        Stream.of(JobState.values()).filter(JobState::finished).map(JobState::name).toList();
    for (TestKeys keys : TestKeys.list(history, "endings", JOB_KEYS + "end state launchError")) {
      Instant end = keys.time("end");
      String state = keys.choice("state", states, "FAILED");
      boolean launchError = keys.flag("launchError", false);
      for (Dealt job : deal(keys)) {
        endings.add(
            new JobEnding(
                job.id,
                job.user,
                job.partition,
                job.nodes,
                end.plusSeconds(job.delaySeconds),
                state,
                launchError));
      }
    }
    return endings;
  }

  private List<Stall> stalls(JsonNode history) {
    List<Stall> stalls = new ArrayList<>();
    for (TestKeys keys : TestKeys.list(history, "stalls", JOB_KEYS + "from to")) {
      Instant from = keys.time("from");
      Instant to = Objects.requireNonNullElse(keys.end(), from);
      for (Dealt job : deal(keys)) {
        stalls.add(
            new Stall(
                job.id,
                job.user,
                job.partition,
                job.nodes,
                from.plusSeconds(job.delaySeconds),
                to.plusSeconds(job.delaySeconds)));
      }
    }
    return stalls;
  }

  private static List<ServiceState> services(JsonNode history) {
    List<ServiceState> states = new ArrayList<>();
    for (TestKeys keys : TestKeys.list(history, "services", "name state load from to")) {
      keys.required("to");
      states.add(
          new ServiceState(
              keys.required("name"),
              keys.choice("state", ServiceState.STATES, "ok"),
              keys.number("load"),
              keys.time("from"),
              Objects.requireNonNull(keys.end())));
    }
    return states;
  }

  /** Users and nodes are dealt out in turn, one to a job. */
  private List<Dealt> deal(TestKeys keys) {
    int count = keys.count("count", 1);
    long every = keys.count("everySeconds", 0);
    TestEvents.checkSize("the history", (long) jobs + count);
    List<String> users = keys.hosts("users");
    List<String> nodes = keys.hosts("nodes");
    List<Dealt> dealt = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      dealt.add(
          new Dealt(
              Integer.toString(++jobs),
              users.isEmpty() ? null : users.get(i % users.size()),
              keys.text("partition"),
              nodes.isEmpty() ? List.of() : List.of(nodes.get(i % nodes.size())),
              i * every));
    }
    return dealt;
  }
}
