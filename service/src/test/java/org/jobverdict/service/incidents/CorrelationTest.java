package org.jobverdict.service.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.suggestions.Site.job;

import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.jobs.StaleJobs;
import org.jobverdict.service.suggestions.Site;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CorrelationTest {
  private static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");
  private static final int HOUR = 3600;

  private static Instant at(long hours) {
    return NOON.plusSeconds(hours * HOUR);
  }

  /** Does the task's work at once, to save its pause. */
  private static Site judged(Site site) {
    TestService.shared().bean(StaleJobs.class).judgeSome().block();
    return site;
  }

  private static List<String> excused(Site site) {
    return site.api().ids(site.path("/jobs?outcome=excused"));
  }

  @Test
  void verdictsAndStatisticsFollowAnIncidentThroughItsLife() {
    Site site = new Site("excusing");
    String idle =
        job(1, "u1", "COMPLETED", NOON, HOUR, 0.001, "cn01")
            + job(2, "u1", "COMPLETED", NOON, HOUR, 0.001, "cn02")
            + job(3, "u1", "COMPLETED", at(24), HOUR, 0.001, "cn01");
    site.jobs(idle);

    String id = site.incident("file-system-failure", at(-2), at(1), "cn01");
    JsonNode verdict = site.settled().get("/jobs/1");
    assertThat(verdict.at("/incidents/0/id")).isEqualTo(site.get("/incidents/" + id).get("id"));
    assertThat(verdict.get("excuse").toString()).contains("Something happened");
    assertThat(excused(site)).containsExactly("1");
    assertThat(site.get("/users/u1/stats/2026-03").get("excusedJobs").asInt()).isOne();
    assertThat(
            site.api()
                .post("/rule-sets/active/backtest?cluster=excusing", "")
                .json()
                .get("changed")
                .asInt())
        .isZero();
    String pasted = Site.JOBS + job(9, "u1", "COMPLETED", NOON, HOUR, 0.001, "cn01");
    assertThat(
            site.api()
                .post("/rule-sets/active/try?cluster=excusing", pasted)
                .json()
                .at("/active/outcome")
                .asString())
        .isEqualTo("excused");

    site.api().json("PATCH", site.path("/incidents/" + id), "{\"nodes\": \"cn02\"}").is(200);
    assertThat(excused(judged(site))).containsExactly("2");
    site.api()
        .json("PATCH", site.path("/incidents/" + id), "{\"nodes\": null, \"to\": null}")
        .is(200);
    assertThat(excused(judged(site))).containsExactlyInAnyOrder("1", "2", "3");
    site.api().send("DELETE", site.path("/incidents/" + id), BodyPublishers.noBody()).is(204);
    assertThat(judged(site).get("/users/u1/stats/2026-03").get("excusedJobs").asInt()).isZero();
    assertThat(site.get("/jobs/1").get("incidents")).isEmpty();
  }

  @Test
  void aLateSnapshotExcusesAJobAndALaterOneTakesThatBack() {
    Site site = new Site("late-snapshot");
    site.jobs(
        job(1, "u1", "FAILED", NOON, HOUR, 0.001, "cn01")
            + job(2, "u1", "FAILED", NOON, HOUR, 0.001, "cn02"));
    site.snapshot(at(-1), "cn[01-02] batch allocated");
    site.snapshot(NOON.plusSeconds(120), "cn01 batch down", "cn02 batch idle");
    assertThat(excused(judged(site))).containsExactly("1");

    site.snapshot(NOON.minusSeconds(1800), "cn01 batch down", "cn02 batch allocated");
    assertThat(excused(judged(site))).isEmpty();
  }

  @Test
  void theFilterTheImpactAndTheVerdictsAgreeWhileAnImportRacesTheIncidents() {
    Site site = new Site("raced");
    Random random = new Random(5);
    List<String> files = new ArrayList<>();
    for (int file = 0; file < 4; file++) {
      StringBuilder rows = new StringBuilder();
      for (int i = 0; i < 100; i++) {
        // Whole hours make jobs begin and end exactly where incidents do.
        int hours = random.nextInt(5) == 0 ? 20 + random.nextInt(60) : random.nextInt(4);
        int node = 1 + random.nextInt(7);
        String state = List.of("COMPLETED", "FAILED", "RUNNING").get(random.nextInt(3));
        rows.append(
            job(
                file * 100 + i + 1,
                "u" + random.nextInt(5),
                state,
                at(random.nextInt(80)),
                (long) hours * HOUR,
                0.001,
                "cn[%d-%d]".formatted(node, node + random.nextInt(2))));
      }
      files.add(rows.toString());
    }
    site.jobs(files.get(0));
    CompletableFuture<Void> imports =
        CompletableFuture.runAsync(() -> files.subList(1, 4).forEach(site::jobs));
    List<String> incidents = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      int from = random.nextInt(60);
      incidents.add(
          site.incident(
              "disk-work",
              at(from),
              i == 7 ? null : at(from + i),
              i % 3 == 0 ? "" : "cn[" + i + "-8]"));
    }
    imports.join();

    List<JsonNode> verdicts =
        judged(site).api().verdicts(site.name()).stream().map(Api.JSON::readTree).toList();
    for (String id : incidents) {
      List<String> linked =
          verdicts.stream()
              .filter(
                  verdict ->
                      verdict
                          .get("incidents")
                          .valueStream()
                          .anyMatch(each -> each.get("id").asString().equals(id)))
              .map(verdict -> verdict.get("id").asString())
              .toList();
      assertThat(site.api().ids(site.path("/jobs?limit=1000&incident=" + id)))
          .isNotEmpty()
          .isEqualTo(linked);
      assertThat(site.get("/incidents/" + id + "/impact").get("jobsHit").asInt())
          .isEqualTo(linked.size());
    }
    assertThat(
            site.api()
                .as("user", "u1")
                .get(site.path("/jobs?incident=" + incidents.get(7)))
                .json()
                .get("items")
                .findValuesAsString("user"))
        .containsOnly("u1");
    site.api().get(site.path("/jobs?incident=x")).problem(400);
  }

  @Test
  void impactCountsAJobOrANodesHourOnceForAReason() {
    Site site = new Site("impact");
    site.jobs(
        job(1, "u1", "FAILED", at(1), 5 * HOUR, 1, "cn01")
            + job(2, "u2", "COMPLETED", at(3), 3 * HOUR, 0.001, "cn02")
            + job(3, "u2", "COMPLETED", at(1), HOUR, 1, "cn02")
            + job(4, "u3", "FAILED", at(1), HOUR, 1, "cn03"));
    site.snapshot(NOON, "cn[01-04] batch allocated");
    site.snapshot(at(1), "cn01 batch down", "cn[02-04] batch idle");
    site.snapshot(at(3), "cn[01,04] batch down", "cn[02-03] batch idle");
    site.snapshot(at(5), "cn[01-04] batch idle");
    String first = site.incident("cooling-failure", NOON, at(2), "cn[01-02]");
    site.incident("cooling-failure", at(1), at(4), "cn01");
    site.incident("education", at(-2400), at(-2399), "");
    judged(site);

    assertThat(site.get("/incidents/" + first + "/impact").toString())
        .endsWith(
            "\"seconds\":7200,\"nodeHours\":4.0,\"nodeHoursLost\":1.0,\"jobsHit\":3,\"usersHit\":2,\"jobsFailed\":1,\"jobsExcused\":1,\"coreHoursLost\":28.0}");
    assertThat(site.api().get(site.path("/impact/reasons?format=csv")).lines())
        .containsExactly(
            "reason,group,title,incidents,first,last,meanSecondsBetween,seconds,meanSeconds,longestSeconds,nodeHours,nodeHoursLost,jobsHit,usersHit,jobsFailed,jobsExcused,coreHoursLost",
            "cooling-failure,emergency,Failure of the cooling,2,2026-03-02T12:00:00Z,2026-03-02T13:00:00Z,3600,18000,9000,10800,6.0,3.0,3,2,1,1,28.0",
            "education,mode-change,Courses and training,1,2025-11-22T12:00:00Z,2025-11-22T12:00:00Z,,3600,3600,3600,4.0,,0,0,0,0,0.0");
    assertThat(site.get("/impact/reasons?from=2026-03").get("items")).hasSize(1);
    assertThat(
            site.api()
                .get(site.path("/impact/incidents?format=csv&reason=cooling-failure"))
                .lines())
        .hasSize(3);
  }
}
