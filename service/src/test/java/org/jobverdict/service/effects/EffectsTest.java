package org.jobverdict.service.effects;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class EffectsTest {
  private static final String BASE = "/clusters/effects";
  private static final Instant MAILED = Instant.parse("2026-03-01T12:00:00Z");
  private static final Api ADMIN = Api.admin(TestService.shared());

  @BeforeAll
  static void history() {
    ADMIN.store(
        "effects",
        String.join(
            "\n",
            job(1, "ef-al", -29 * 24, 64, false),
            job(2, "ef-al", -5, 8, false), // It was still running when the mail came.
            job(3, "ef-al", -100, 8, true),
            job(4, "ef-al", 0, 24, true),
            job(5, "ef-al", 100, 8, false),
            job(6, "ef-al", 28 * 24, 64, false),
            job(7, "ef-bo", -50, 8, false),
            job(8, "=cy", -50, 8, true),
            job(9, "=cy", 50, 8, false),
            job(10, "ef-di", 50, 1, true)));
    mail("ef-al", "idle", MAILED);
    mail("ef-al", "idle", MAILED.plus(Duration.ofDays(10)));
    mail("ef-bo", "idle", MAILED);
    mail("ef-di", "idle", null);
    mail("ef-di", null, MAILED);
    cancel(1, "ef-al", false, "7200");
    cancel(2, "ef-al", false, "null");
    cancel(3, "ef-al", true, "7200");
    cancel(4, "ef-bo", false, "1800");
    ADMIN
        .json("POST", BASE + "/consultations", "{\"user\": \"=cy\", \"time\": \"2026-03-01\"}")
        .is(201);
  }

  @Test
  void jobsAreComparedAroundTheFirstMail() {
    JsonNode effect = items(ADMIN, "/effects?user=ef-al").get(0);
    assertThat(
            cells(
                effect,
                "policy",
                "time",
                "mailsSent",
                "before/jobs",
                "before/efficientCpuTimePercent",
                "after/jobs",
                "after/efficientCpuTimePercent",
                "after/efficientGpuTimePercent",
                "changePoints",
                "complete"))
        .isEqualTo("idle 2026-03-01T12:00:00Z 2 2 50.0 2 75.0 null 25.0 true");
    assertThat(effect.get("freedCoreHours").asDouble()).isEqualTo(16);
    assertThat(effect.get("freedGpuHours").asDouble()).isEqualTo(4);
    assertThat(cells(effect, "cancellations", "cancellationsWithoutLimit")).isEqualTo("2 1");
    assertThat(effect.get("method").asString()).contains("28 days", "upper bound");
    assertThat(
            cells(items(ADMIN, "/effects?user=ef-al&days=30").get(0), "before/jobs", "after/jobs"))
        .isEqualTo("3 3");
    assertThat(
            cells(
                items(ADMIN, "/effects?user=ef-al&from=2026-03-05").get(0),
                "time",
                "cancellations"))
        .isEqualTo("2026-03-11T12:00:00Z 0");
    assertThat(ADMIN.get(BASE + "/effects?days=367").problem(400)).contains("366");
  }

  @Test
  void consultationsAreMeasuredAlikeAndUnsentOrRoutineMailIsNoContact() {
    assertThat(items(ADMIN, "/effects"))
        .extracting(row -> cells(row, "user", "kind", "changePoints"))
        .containsExactly("=cy consultation -100.0", "ef-al policy 25.0", "ef-bo policy null");
    assertThat(items(ADMIN, "/effects?policy=idle")).hasSize(2);
    String next = ADMIN.get(BASE + "/effects?limit=2").json().get("next").asString();
    assertThat(items(ADMIN, "/effects?cursor=" + next))
        .extracting(row -> cells(row, "user"))
        .containsExactly("ef-bo");
    List<String> csv = ADMIN.get(BASE + "/effects?format=csv").lines();
    assertThat(csv.get(0)).contains(",before.jobs,");
    assertThat(csv.get(1)).startsWith("'=cy,consultation,").contains(",-100,true,");
  }

  @Test
  void aUserWhoLeftIsNotCountedAsImproved() {
    JsonNode summary = ADMIN.get(BASE + "/effects/summary").is(200).json().get("summaries");
    assertThat(summary)
        .extracting(
            row ->
                cells(
                    row,
                    "policy",
                    "users",
                    "mailsSent",
                    "cancellations",
                    "compared",
                    "improved",
                    "worsened",
                    "before/efficientCpuTimePercent"))
        .containsExactly("null 1 0 0 1 0 1 100.0", "idle 2 3 3 1 1 0 50.0");
    assertThat(summary.get(1).get("freedCoreHours").asDouble()).isEqualTo(20);
  }

  @Test
  void rankingsShowContactsButALeaderSeesOnlyTheirOwn() {
    assertThat(ranking(ADMIN.as("portal", "")))
        .containsExactly(
            "ef-al 2 2026-03-11T12:00:00Z",
            "=cy 0 2026-03-01T00:00:00Z",
            "ef-bo 1 2026-03-01T12:00:00Z",
            "ef-di 0 null");
    assertThat(items(ADMIN, "/waste?by=account").get(0).has("mailsSent")).isFalse();

    ADMIN.json("PUT", BASE + "/accounts/bio/leaders", "{\"leaders\": [\"ef-bo\"]}").is(200);
    Api leader = ADMIN.as("user", "ef-bo");
    assertThat(ranking(leader)).contains("ef-al null null", "ef-bo 1 2026-03-01T12:00:00Z");
    assertThat(items(leader, "/effects"))
        .extracting(row -> cells(row, "user"))
        .containsExactly("ef-bo");
    leader.get(BASE + "/effects?user=ef-al").problem(404);
  }

  @Test
  void staffRecordEditAndDeleteConsultations() {
    ADMIN.json("PUT", "/clusters/consulted", "{\"timezone\": \"Europe/Berlin\"}");
    Api support = ADMIN.as("support", "");
    String all = "/clusters/consulted/consultations";
    ObjectNode made =
        support
            .json(
                "POST",
                all,
                "{\"user\": \"u1\", \"time\": \"2026-03-02\", \"note\": \"<b>pinning</b>\"}")
            .is(201)
            .json()
            .asObject();
    String id = made.get("id").asString();
    assertThat(cells(made, "time", "note")).isEqualTo("2026-03-01T23:00:00Z <b>pinning</b>");
    support.json("PUT", all + "/" + id, made.put("user", "u2").toString()).is(200);
    assertThat(support.ids(all + "?user=u2&from=2026-03")).containsExactly(id);
    assertThat(support.ids(all + "?user=u1")).isEmpty();
    support.get(BASE + "/consultations/" + id).problem(404);

    assertThat(
            support.json("POST", all, "{\"user\": \"u1\", \"time\": \"2999-01-01\"}").problem(422))
        .contains("future");
    assertThat(
            support.json("POST", all, "{\"user\": \"u1\", \"time\": \"0226-03-02\"}").problem(422))
        .contains("before 1990");
    assertThat(support.json("POST", all, "{\"user\": \"u1\", \"time\": \"today\"}").problem(422))
        .contains("time");
    assertThat(support.json("POST", all, "{\"time\": \"2026-03-02\"}").problem(422))
        .contains("user");
    assertThat(support.json("POST", all, "{\"usr\": \"u1\"}").problem(400)).contains("user");
    String noted = "{\"user\": \"u1\", \"time\": \"2026-03-02\", \"note\": \"%s\"}";
    assertThat(support.json("POST", all, noted.formatted("x".repeat(4001))).problem(422))
        .contains("4000");
    support.json("POST", all, noted.formatted("a\\u0000b")).problem(400);

    support.json("DELETE", all + "/" + id, "").is(204);
    support.json("DELETE", all + "/" + id, "").problem(404);
    for (String action : List.of("create", "edit", "delete")) {
      assertThat(ADMIN.get("/audit?format=csv&action=consultations." + action).lines())
          .filteredOn(line -> line.contains("on consulted"))
          .hasSize(1);
    }
  }

  private static List<String> ranking(Api api) {
    return items(api, "/waste").stream()
        .map(row -> cells(row, "name", "mailsSent", "lastContact"))
        .toList();
  }

  private static List<JsonNode> items(Api api, String path) {
    return api.get(BASE + path).is(200).json().get("items").valueStream().toList();
  }

  private static String cells(JsonNode row, String... paths) {
    return Arrays.stream(paths)
        .map(path -> row.requiredAt("/" + path).toString().replace("\"", ""))
        .collect(Collectors.joining(" "));
  }

  private static String job(int id, String user, int hoursAfterMail, int cores, boolean busy) {
    Instant submit = MAILED.plus(Duration.ofHours(hoursAfterMail));
    return Api.JSON
        .createObjectNode()
        .put("id", "" + id)
        .put("user", user)
        .put("account", "bio")
        .put("state", "COMPLETED")
        .put("submit", submit.toString())
        .put("start", submit.toString())
        .put("elapsedSeconds", 36_000)
        .put("cores", cores)
        .putPOJO("metrics", Map.of("cpu", busy ? 99 : 0.001))
        .toString();
  }

  /** As the outbox leaves a mail that was accepted then, or that failed. */
  private static void mail(String user, String policy, Instant accepted) {
    sql(
        "insert into mail (key, template, cluster, user_name, policy, state, queued, accepted) values ('%s', '%s', 'effects', '%s', %s, '%s', '%s', %s)"
            .formatted(
                user + policy + accepted,
                policy == null ? "monthly-stats" : "warning",
                user,
                quoted(policy),
                accepted == null ? "failed" : "accepted",
                MAILED,
                quoted(accepted)));
  }

  private static void cancel(int id, String user, boolean rehearsal, String secondsLeft) {
    sql(
        """
        insert into action (cluster, job_id, start, user_name, policy, policy_version, kind, rehearsal, happened, detail, cores, gpus, seconds_left)
        values ('effects', 'c%d', '2026-03-01Z', '%s', 'idle', 1, 'cancellation', %s, '2026-03-01T14:00:00Z', '', 8, 2, %s)
        """
            .formatted(id, user, rehearsal, secondsLeft));
  }

  private static String quoted(Object value) {
    return value == null ? "null" : "'" + value + "'";
  }

  private static void sql(String statement) {
    TestService.shared().bean(DatabaseClient.class).sql(statement).then().block();
  }
}
