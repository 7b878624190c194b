package org.jobverdict.benchmarks;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Snapshots of 10,000 nodes, and a year's availability of that cluster. */
final class NodeYear {
  private static final int NODES = 10_000;
  private static final int RUNS = 5;
  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final Instant END = Instant.parse("2026-01-01T00:00:00Z");
  private static final String YEAR = "from=" + START + "&to=" + END;

  private final Service service;
  private Instant now = END;

  private record Call(String path, @Nullable String body) {}

  private NodeYear(Service service) {
    this.service = service;
  }

  /** Jobs come and go on every node for so many days. */
  static void run(int days) throws Exception {
    try (Service service = new Service()) {
      NodeYear benchmark = new NodeYear(service);
      benchmark.makeYear(days);
      benchmark.timeAvailability();
      benchmark.timeSnapshots();
    }
  }

  private void makeYear(int days) throws Exception {
    service.post("/clusters/small/snapshots", BodyPublishers.ofString("NODELIST|STATE\nn1|idle\n"));
    time(
        "The cluster's first snapshot, in a new JVM",
        1,
        run -> snapshot(START, sinfo(node -> "idle")));
    service.sql(Files.readString(Path.of("benchmarks/node-year.sql")).replace("$DAYS", "" + days));
    for (int day = 0; day < 365; day += 7) {
      Instant from = START.plus(Duration.ofDays(day));
      send(
          new Call(
              "/incidents",
              """
          {"reason": "cooling-failure", "title": "Rack", "severity": "warning", "from": "%s", "to": "%s", "nodes": "cn[%05d-%05d]"}
          """
                  .formatted(from, from.plus(Duration.ofDays(1)), day * 20, day * 20 + 199)));
    }
    System.out.printf(
        Locale.ROOT,
        """

        The year is written into the tables by node-year.sql, since sending it would take hours:
        %,d polls, %,d outages and 53 incidents. In the last %d days each node also changes state hourly, which
        makes %,d intervals.

        """,
        service.number("select count(*) from node_poll where cluster = 'big'"),
        service.number("select count(*) from outage"),
        days,
        service.number("select count(*) from node_state where cluster = 'big'"));
  }

  private void timeAvailability() throws Exception {
    JsonNode year =
        time("A year's availability", RUNS, run -> new Call("/availability?" + YEAR, null));
    time("The same by month", RUNS, run -> new Call("/availability/months?" + YEAR, null));
    long expected = service.number("select sum(valid_to - valid_from) / 1000 from outage");
    if (year.get("unavailableSeconds").asLong() != expected) {
      throw new IllegalStateException("Not " + expected + " unavailable seconds: " + year);
    }
    System.out.printf(
        "  overall %s %%, scheduled %s %%, %s outages%n",
        year.get("overallPercent"), year.get("scheduledPercent"), year.get("outages"));
    time(
        "A day's counts, hourly",
        2,
        run -> new Call("/node-counts?from=2025-12-30&to=2025-12-31", null));
  }

  private void timeSnapshots() throws Exception {
    time("sinfo -N, a quarter of the nodes changed", RUNS, run -> next(sinfo(busy(run))));
    time("sinfo -N, nothing changed", RUNS, run -> next(sinfo(busy(RUNS - 1))));
    time("scontrol show node, a quarter changed", RUNS, run -> next(scontrol(busy(run + 1))));
    time(
        "sinfo -N, two days late",
        RUNS,
        run ->
            snapshot(
                END.minus(Duration.ofDays(2)).plusSeconds(60 + 7200L * run), sinfo(busy(run))));
    time("sinfo -N, every node in maintenance", RUNS, run -> next(sinfo(node -> "maint")));
  }

  /** One node in a hundred is down, and a few fail or return with each poll. */
  private static IntFunction<String> busy(int run) {
    return node ->
        node >= 10 * run && node < 10 * run + 100
            ? "down"
            : (node + run) % 8 == 0 ? "idle" : "allocated";
  }

  private static String sinfo(IntFunction<String> state) {
    StringBuilder text = new StringBuilder("NODELIST|PARTITION|STATE|CPUS|MEMORY|REASON\n");
    for (int node = 0; node < NODES; node++) {
      String word = state.apply(node);
      text.append(
          "cn%05d|p%d|%s|128|512000|%s\n"
              .formatted(node, node / 1000, word, word.equals("down") ? "fan" : "none"));
    }
    return text.toString();
  }

  private static String scontrol(IntFunction<String> state) {
    StringBuilder text = new StringBuilder();
    for (int node = 0; node < NODES; node++) {
      String word = state.apply(node).toUpperCase(Locale.ROOT);
      text.append(
          """
          NodeName=cn%1$05d Arch=x86_64 CoresPerSocket=64
             CPUAlloc=128 CPUEfctv=128 CPUTot=128 CPULoad=%2$d.37
             AvailableFeatures=zen4,ib
             ActiveFeatures=zen4,ib
             Gres=(null)
             NodeAddr=cn%1$05d NodeHostName=cn%1$05d Version=24.11.5
             OS=Linux 5.14.0-503.el9.x86_64 #1 SMP PREEMPT_DYNAMIC
             RealMemory=512000 AllocMem=500000 FreeMem=%3$d Sockets=2 Boards=1
             State=%4$s ThreadsPerCore=1 TmpDisk=0 Weight=1 Owner=N/A MCS_label=N/A
             Partitions=p%5$d
             BootTime=2025-10-23T08:00:00 SlurmdStartTime=2025-10-23T08:02:11
             LastBusyTime=2025-12-31T20:00:00 ResumeAfterTime=None
             CfgTRES=cpu=128,mem=500G,billing=128
             AllocTRES=cpu=128,mem=500000M
             CurrentWatts=0 AveWatts=0
          %6$s
          """
              .formatted(
                  node,
                  node % 128,
                  node * 37,
                  word,
                  node / 1000,
                  word.equals("DOWN") ? "   Reason=fan [root@2025-12-31T20:00:00]\n" : ""));
    }
    return text.toString();
  }

  private Call next(String text) {
    now = now.plusSeconds(300);
    return snapshot(now, text);
  }

  private static Call snapshot(Instant at, String text) {
    return new Call("/snapshots?at=" + at, text);
  }

  /** Prints the seconds of each run, the first and coldest too, and gives the last answer. */
  private JsonNode time(String what, int runs, IntFunction<Call> calls) throws Exception {
    StringBuilder line = new StringBuilder("%-46s".formatted(what));
    String answer = "";
    for (int run = 0; run < runs; run++) {
      Call call = calls.apply(run);
      long before = System.nanoTime();
      answer = send(call);
      line.append(String.format(Locale.ROOT, " %5.2f", (System.nanoTime() - before) / 1e9));
    }
    System.out.println(line + " s");
    return JsonMapper.shared().readTree(answer);
  }

  private String send(Call call) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        service.request(BulkWork.CLUSTER + call.path()).header("Content-Type", "application/json");
    return service.send(
        call.body() == null ? request : request.POST(BodyPublishers.ofString(call.body())));
  }
}
