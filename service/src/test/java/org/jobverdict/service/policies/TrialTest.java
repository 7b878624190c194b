package org.jobverdict.service.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The policy warns after an idle hour, and cancels an hour later. Jobs have four cores. */
class TrialTest {
  private static final Api API = Api.admin(TestService.shared());
  private static final Instant START = Instant.parse("2025-03-01T00:00:00Z");
  private static final String HEADER =
      "JobID|User|State|Start|Elapsed|NCPUS|AllocTRES|NodeList|TotalCPU\n";

  @BeforeAll
  static void create() {
    API.json(
            "POST",
            "/policies",
            Terms.body(
                "'id': 'tried', 'conclusions': ['no-cpu-use'], 'cancel': true, 'enabled': false, 'exempt': {'users': ['root']}"))
        .is(201);
  }

  @AfterAll
  static void delete() {
    API.json("DELETE", "/policies/tried", "").is(204);
  }

  private static String row(int id, String user, String state, int hours, String cpu) {
    return "%d|%s|%s|2025-03-01T00:00:00|%02d:00:00|4|cpu=4,node=1|n%1$d|%s\n"
        .formatted(id, user, state, hours, cpu);
  }

  private static Api.Answer post(String path) {
    return API.send("POST", path, BodyPublishers.noBody());
  }

  private static JsonNode trial(String query, String members) {
    return API.json("POST", "/policies/tried/trial?cluster=" + query, Terms.body(members))
        .is(200)
        .json();
  }

  private static String sums(JsonNode trial, String part) {
    return trial
        .required(part)
        .valueStream()
        .map(JsonNode::asString)
        .collect(Collectors.joining(" "));
  }

  @Test
  void jobsWithoutSeriesAreEstimatedAndNothingChanges() {
    API.store(
        "trial-sacct",
        HEADER
            + row(1, "u1", "TIMEOUT", 10, "00:00:05")
            + row(2, "u2", "COMPLETED", 2, "00:00:05")
            + row(3, "u3", "COMPLETED", 10, "1-15:00:00")
            + row(4, "root", "COMPLETED", 10, "00:00:05")
            + row(5, "u5", "RUNNING", 10, "00:00:05")
            + row(6, "u6", "COMPLETED", 10, "00:00:00")
            + row(7, "u7", "NODE_FAIL", 10, "00:00:05"));
    JsonNode stored = API.get("/policies/tried").json();

    JsonNode trial = post("/policies/tried/trial?cluster=trial-sacct").is(200).json();

    assertThat(trial.get("total").toString().replace("\"", ""))
        .isEqualTo(
            "{covered:5,warned:2,warnings:2,cancelled:1,resumed:0,savedCoreHours:32.0,savedGpuHours:0.0}");
    assertThat(trial.get("estimated")).isEqualTo(trial.get("total"));
    assertThat(trial.get("jobs").asInt()).isEqualTo(6);
    assertThat(trial.get("exempt").asInt()).isOne();
    assertThat(trial.get("users"))
        .map(user -> user.get("user").asString())
        .containsExactly("u1", "u2");
    assertThat(trial.at("/largest/0/cancelledAfterSeconds").asInt()).isEqualTo(7200);
    assertThat(trial.get("method").toString()).contains("Estimated").doesNotContain("Replayed");

    assertThat(sums(trial("trial-sacct", "'warnings': 2, 'exempt': null"), "total"))
        .isEqualTo("6 3 5 2 0 56.0 0.0");
    assertThat(sums(trial("trial-sacct", "'cancel': false"), "total"))
        .isEqualTo("5 2 2 0 0 0.0 0.0");
    assertThat(trial("trial-sacct&from=2025-04", "").get("jobs").asInt()).isZero();
    assertThat(trial("trial-sacct", "'clusters': ['other']").get("jobs").asInt()).isZero();
    assertThat(API.get("/policies/tried").json()).isEqualTo(stored);
    assertThat(API.get("/mails?cluster=trial-sacct").is(200).json().get("items")).isEmpty();
    assertThat(API.get("/clusters/trial-sacct/jobs/1").json().get("actions")).isEmpty();
  }

  @Test
  void idleGpusSaveGpuHours() {
    API.store(
        "trial-gpu",
        HEADER.strip()
            + "|TRESUsageInTot\n"
            + "1|u1|COMPLETED|2025-03-01T00:00:00|10:00:00|4|cpu=4,gres/gpu=2,node=1|n1|10:00:00|\n"
            + "1.batch||COMPLETED|2025-03-01T00:00:00|10:00:00|4|cpu=4,gres/gpu=2,node=1|n1|10:00:00|gres/gpuutil=0\n");

    JsonNode trial = post("/policies/idle-gpus/trial?cluster=trial-gpu").is(200).json();

    assertThat(sums(trial, "total")).isEqualTo("1 1 2 1 0 28.0 14.0");
  }

  @Test
  void everyPageCountsAndOnlyTheLargestJobsAreKept() {
    API.store(
        "trial-pages",
        IntStream.rangeClosed(1, 1100)
            .mapToObj(id -> row(id, "u" + id % 30, "COMPLETED", id == 700 ? 12 : 3, "00:00:05"))
            .collect(Collectors.joining("", HEADER, "")));

    JsonNode trial = trial("trial-pages", "");

    assertThat(sums(trial, "total")).isEqualTo("1100 1100 1100 1100 0 4436.0 0.0");
    assertThat(trial.get("warnedUsers").asInt()).isEqualTo(30);
    assertThat(trial.get("users")).hasSize(20);
    assertThat(trial.get("largest")).hasSize(20);
    assertThat(trial.at("/largest/0/id").asString()).isEqualTo("700");
  }

  @Test
  void seriesShowWhatAWholeRunHides() {
    String lines =
        series(1, hour -> hour < 4 ? 100 : 0)
            + series(2, hour -> hour < 3 ? 0 : 100)
            + series(3, hour -> 100)
            + series(4, hour -> hour == 2 ? 0 : 100)
            + series(5, hour -> hour < 5 ? 100 : -1);
    Answer.to(
            TestService.shared(),
            "POST /write?precision=s&db=trial-series",
            "Token " + API.token(),
            lines)
        .is(204);
    API.store(
        "trial-series",
        IntStream.rangeClosed(1, 5)
            .mapToObj(id -> row(id, "u" + id, "COMPLETED", 8, ""))
            .collect(Collectors.joining("", HEADER, "")));
    Api.eventually(
        () -> API.ids("/clusters/trial-series/jobs?outcome=unknown"), unknown -> unknown.isEmpty());

    JsonNode trial = trial("trial-series", "");

    // 1 falls idle late, 2 wakes up after its cancellation, 4 pauses, and the series of 5 stop.
    assertThat(sums(trial, "replayed")).isEqualTo("5 3 3 2 1 8.0 0.0");
    assertThat(trial.get("largest")).map(job -> job.get("id").asString()).containsExactly("1");
    assertThat(trial.get("resumed")).map(job -> job.get("id").asString()).containsExactly("2");

    JsonNode hasty = trial("trial-series&windows=20", "");
    assertThat(sums(hasty, "replayed")).isEqualTo("1 1 1 1 0 8.0 0.0");
    assertThat(sums(hasty, "estimated")).isEqualTo("4 0 0 0 0 0.0 0.0");
    assertThat(hasty.get("method").toString()).contains("20 windows left 4 of the jobs");

    API.json(
            "POST",
            "/clusters/trial-series/incidents",
            Terms.body(
                "'reason': 'benchmarking', 'title': 't', 'severity': 'info', 'from': '2025-03-01T05:10:00Z', 'to': '2025-03-01T05:20:00Z', 'nodes': 'n1'"))
        .is(201);
    assertThat(sums(trial("trial-series", ""), "replayed")).isEqualTo("5 3 4 1 1 0.0 0.0");
  }

  /** A sample a minute of each core for eight hours, but none where the percentage is negative. */
  private static String series(int node, IntUnaryOperator percentInHour) {
    StringBuilder lines = new StringBuilder();
    for (int minute = 1; minute <= 480; minute++) {
      int busy = percentInHour.applyAsInt((minute - 1) / 60);
      for (int core = 0; core < 4 && busy >= 0; core++) {
        lines.append(
            "cpu,cpu=cpu%d,host=n%d usage_idle=%d,usage_iowait=0 %d\n"
                .formatted(core, node, 100 - busy, START.getEpochSecond() + 60L * minute));
      }
    }
    return lines.toString();
  }

  @Test
  void badQuestionsAreRefused() {
    post("/policies/none/trial").problem(404);
    post("/policies/tried/trial?cluster=none").problem(404);
    assertThat(post("/policies/tried/trial?windows=1000001").problem(400)).contains("1000000");
    assertThat(
            API.json("POST", "/policies/tried/trial", Terms.body("'conclusions': ['x']"))
                .problem(422))
        .contains("not a problem");
  }
}
