package org.jobverdict.rules;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.facts.node.Outage;

/** An invented month of a cluster: ordinary failures, failing arrays, reboots and a maintenance. */
final class SeededMonth {
  static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final int SECONDS = 30 * 86_400;

  private final Random random;
  private final List<String> nodes;
  private final int jobs;
  private final List<Outage> outages = new ArrayList<>();
  private final List<JobEnding> endings = new ArrayList<>();
  private final List<Stall> stalls = new ArrayList<>();

  SeededMonth(long seed, int size, int jobs) {
    random = new Random(seed);
    nodes = IntStream.range(0, size).mapToObj(n -> "cn" + n).toList();
    this.jobs = jobs;
    for (int i = 0; i < jobs; i++) {
      int width = random.nextInt(10) == 0 ? 1 + random.nextInt(32) : 1;
      end(
          random.nextInt(SECONDS),
          random.nextInt(300),
          random.nextInt(size - width),
          width,
          random.nextInt(100) < 15,
          random.nextInt(5) == 0);
    }
    for (int day = 0; day < 30; day++) {
      for (int task = 0; task < 200; task++) {
        end(day * 86_400 + 70_000 + task, day, random.nextInt(size), 1, true, true);
      }
      outage(50 + day, day * 86_400 + 60_000, 300, false);
    }
    IntStream.range(0, size).forEach(node -> outage(node, 28 * 86_400, 7200, true));
  }

  /** Adds one trouble of each kind, on the days 2, 6, 10, 14, 18 and 22. */
  SeededMonth plant() {
    for (int i = 0; i < 12; i++) {
      outage(i, 2 * 86_400 + 20 * i, 7200, false);
      for (int user = 0; user < 4; user++) {
        end(2 * 86_400 - 100, i + user, i, 1, true, false);
      }
      end(14 * 86_400 + 200 * i, i % 4, 30, 1, true, true);
      stalls.add(
          new Stall(
              "s" + i,
              "u" + i,
              null,
              List.of(nodes.get(i)),
              START.plusSeconds(18 * 86_400 + i),
              START.plusSeconds(18 * 86_400 + 1800)));
    }
    for (int i = 0; i < 4; i++) {
      outage(20, 6 * 86_400 + 10_000 * i, 2400, false);
    }
    for (int i = 0; i < 40 + jobs / 2000; i++) {
      end(
          10 * 86_400 + random.nextInt(480),
          random.nextInt(300),
          random.nextInt(nodes.size()),
          1,
          true,
          i % 2 == 0);
    }
    outage(40, 22 * 86_400, 10_000, false);
    return this;
  }

  ClusterHistory history() {
    return new ClusterHistory(
        "c", Map.of("all", nodes), outages, endings, stalls, List.of(), List.of());
  }

  private void end(int second, int user, int first, int width, boolean failed, boolean early) {
    endings.add(
        new JobEnding(
            "" + endings.size(),
            "u" + user,
            "all",
            nodes.subList(first, first + width),
            START.plusSeconds(second),
            failed ? "FAILED" : "COMPLETED",
            failed && early));
  }

  private void outage(int node, int second, int seconds, boolean maintenance) {
    Instant to = START.plusSeconds(second + (long) seconds);
    outages.add(
        new Outage(nodes.get(node), START.plusSeconds(second), to, to, maintenance, true, null));
  }
}
