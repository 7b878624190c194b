package org.jobverdict.benchmarks;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;

/** Random verdicts over 32 connections, with a stored token. The clients share the cores. */
final class ById {
  private static final int WARM_UP_SECONDS = 40;
  private static final int SECONDS = 15;

  private final Service service;
  private final int jobs;
  private final String token;

  ById(Service service, int jobs) throws IOException, InterruptedException {
    this.service = service;
    this.jobs = jobs;
    this.token = service.token(Map.of("name", "portal", "role", "portal"));
  }

  void run() throws IOException, InterruptedException {
    Report.line("%nOne verdict by id, of %,d", jobs);
    requests(WARM_UP_SECONDS);
    double rate = report("wrk", requests(SECONDS));
    String pgbench =
        Programs.run(
            service.database(),
            List.of(
                "pgbench",
                "-n",
                "-Mprepared",
                "-c32",
                "-T" + SECONDS,
                "-Dlast=" + Dumps.LAST_NUMBER,
                "-Djobs=" + jobs,
                "-fbenchmarks/by-id.sql"));
    double baseline = Programs.figure("tps = (\\S+)", pgbench);
    Report.line("  %-48s %,7.0f a second", "pgbench, prepared", baseline);
    Report.ratio(rate, baseline);

    String evaluation =
        "/evaluations/"
            + service.post("/evaluations", BodyPublishers.noBody()).get("id").asString();
    String beside = requests(SECONDS);
    boolean running = service.get(evaluation).get("state").asString().equals("running");
    report(
        running ? "wrk, during a bulk evaluation" : "wrk, in part during a bulk evaluation",
        beside);
    service.post(evaluation + "/stop", BodyPublishers.noBody());
  }

  private String requests(int seconds) throws IOException, InterruptedException {
    return Programs.run(
        Map.of(),
        List.of(
            "wrk",
            "-t1",
            "-c32",
            "-d" + seconds,
            "--timeout=10s",
            "-HAuthorization: Bearer " + token,
            "-sbenchmarks/by-id.lua",
            service.url + "/api/v1" + BulkWork.CLUSTER + "/jobs",
            "--",
            Long.toString(Dumps.LAST_NUMBER),
            Integer.toString(jobs)));
  }

  private static double report(String work, String output) {
    Report.expect("failed requests", (long) Programs.figure("failures (\\d+)", output), 0);
    double rate = Programs.figure("rate (\\S+)", output);
    Report.line(
        "  %-48s %,7.0f a second, 99 %% within %.0f ms",
        work, rate, Programs.figure("p99 (\\S+)", output));
    return rate;
  }
}
