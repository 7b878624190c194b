package org.jobverdict.service.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

class StatRoutesTest {
  private static final String BASE = "/clusters/stats-routes";
  private static final Api ADMIN = Api.admin(TestService.shared());
  private static final List<String> GROUPINGS =
      List.of("user", "account", "partition", "application", "conclusion", "attribute:project");

  /** Ten hours on ten cores. */
  private static String job(int id, String end, String keys) {
    return ("{'id': '%d', 'state': 'COMPLETED', 'end': '%s', 'elapsedSeconds': 36000, 'cores': 10, %s}\n")
        .formatted(id, end, keys)
        .replace('\'', '"');
  }

  @BeforeAll
  static void importJobs() {
    String al =
        "'user': 'al', 'account': 'physics', 'partition': 'cpu', 'attributes': {'project': 'p1'}, ";
    String jobs =
        job(1, "2026-03-31T23:59:59", al + "'metrics': {'cpu': 25}")
            + job(2, "2026-04-01T00:00:00", al + "'metrics': {'cpu': 95}")
            + job(
                3,
                "2026-03-05T00:00:00",
                "'user': '=bo', 'account': 'physics', 'metrics': {'cpu': 20}")
            + job(
                4,
                "2026-03-06T00:00:00",
                "'user': 'cy', 'account': 'biology', 'partition': 'big', 'name': 'gromacs', 'gpus': 2, 'attributes': {'project': 'p2'}, 'metrics': {'cpu': 90, 'gpu': 0}")
            + job(5, "2026-03-07T00:00:00", "'account': 'biology'");
    ADMIN.post(BASE + "/imports?timezone=Europe/Berlin", jobs).is(200);
    ADMIN.json("PUT", BASE + "/accounts/physics/leaders", "{\"leaders\": [\"lead\"]}").is(200);
  }

  /** The named fields of each item, separated by blanks. */
  private static List<String> items(Api api, String path, String... fields) {
    return api.get(BASE + path)
        .is(200)
        .json()
        .get("items")
        .valueStream()
        .map(row -> cells(row, fields))
        .toList();
  }

  private static String row(Api api, String path, String... fields) {
    return cells(api.get(BASE + path).is(200).json(), fields);
  }

  private static String cells(JsonNode row, String... fields) {
    return Arrays.stream(fields)
        .map(field -> row.required(field).toString().replace("\"", ""))
        .collect(Collectors.joining(" "));
  }

  @Test
  void aMonthIsThatOfTheClustersZone() {
    assertThat(
            row(
                ADMIN,
                "/users/al/stats/2026-03",
                "user",
                "month",
                "jobs",
                "lowCpuJobs",
                "wasteCoreHours"))
        .isEqualTo("al 2026-03 1 1 75.0");
    assertThat(
            row(
                ADMIN,
                "/accounts/physics/stats/2026-04",
                "account",
                "jobs",
                "efficientJobsPercent"))
        .isEqualTo("physics 1 100.0");
    assertThat(row(ADMIN, "/stats/2026-03", "cluster", "jobs", "unknownJobs"))
        .isEqualTo("stats-routes 4 1");
  }

  @Test
  void aMonthWithoutJobsHasZerosAndNoPercentages() {
    for (String owner : List.of("/users/al", "/users/nobody", "/accounts/physics", "")) {
      assertThat(
              row(
                  ADMIN,
                  owner + "/stats/2020-01",
                  "month",
                  "jobs",
                  "cpuSeconds",
                  "efficientJobsPercent"))
          .isEqualTo("2020-01 0 0 null");
    }
  }

  @Test
  void aListHasTheWholeMonthsThatItsPeriodTouches() {
    for (String owner : List.of("/users/al", "/accounts/physics", "")) {
      assertThat(items(ADMIN, owner + "/stats", "month")).containsExactly("2026-03", "2026-04");
      assertThat(items(ADMIN, owner + "/stats?from=2026-04&to=2026-04", "month"))
          .containsExactly("2026-04");
      assertThat(items(ADMIN, owner + "/stats?to=2026-04-01", "month")).containsExactly("2026-03");
    }
    assertThat(items(ADMIN, "/accounts/physics/stats?from=2026-03-20&to=2026-03-21", "jobs"))
        .containsExactly("2");
  }

  @Test
  void aTotalHoldsItsPeriodToTheSecond() {
    assertThat(row(ADMIN, "/users/al/stats/total", "from", "to", "jobs", "efficientCpuTimePercent"))
        .isEqualTo("null null 2 50.0");
    for (String owner : List.of("/users/al", "/accounts/physics", "")) {
      assertThat(
              row(
                  ADMIN,
                  owner + "/stats/total?from=2026-03-31T23:59:59&to=2026-04-01",
                  "from",
                  "to",
                  "jobs",
                  "lowCpuJobs"))
          .isEqualTo("2026-03-31T21:59:59Z 2026-03-31T22:00:00Z 1 1");
    }
    assertThat(row(ADMIN, "/stats/total?from=2030-01", "jobs", "efficientJobsPercent"))
        .isEqualTo("0 null");
  }

  @Test
  void theUsersOfAMonthComeInPages() {
    String next = ADMIN.get(BASE + "/stats/2026-03/users?limit=2").json().get("next").asString();

    assertThat(items(ADMIN, "/stats/2026-03/users?limit=2", "user")).containsExactly("=bo", "al");
    assertThat(items(ADMIN, "/stats/2026-03/users?limit=2&cursor=" + next, "user"))
        .containsExactly("cy");
  }

  @Test
  void figuresAreGroupedByAnAttribute() {
    assertThat(
            items(
                ADMIN,
                "/stats/groups?by=attribute:project",
                "by",
                "name",
                "jobs",
                "efficientJobsPercent"))
        .containsExactly(
            "attribute:project p1 2 50.0",
            "attribute:project p2 1 0.0",
            "attribute:project null 2 0.0");
  }

  @Test
  void wasteIsRanked() {
    assertThat(
            items(
                ADMIN,
                "/waste",
                "name",
                "jobs",
                "inefficientJobs",
                "coreHours",
                "gpuHours",
                "wasteCoreHours",
                "wasteGpuHours"))
        .containsExactly(
            "=bo 1 1 100.0 0.0 80.0 0.0",
            "al 2 1 200.0 0.0 75.0 0.0",
            "cy 1 1 100.0 20.0 10.0 20.0",
            "null 1 0 100.0 0.0 0.0 0.0");
    assertThat(items(ADMIN, "/waste?by=account&sort=gpu-waste", "name"))
        .containsExactly("biology", "physics");
    assertThat(items(ADMIN, "/waste?by=partition&to=2026-03-31&limit=2", "name"))
        .containsExactly("null", "big");
    assertThat(items(ADMIN, "/waste?by=application", "name")).containsExactly("null", "gromacs");
    assertThat(items(ADMIN, "/waste?by=conclusion", "name", "wasteCoreHours"))
        .containsExactly("idle-cores 155.0", "no-gpu-use 10.0", "null 0.0");
  }

  @Test
  void csvHasTheFieldsOfJsonAndNoFormula() {
    for (String path :
        List.of(
            "/users/=bo/stats/2026-03",
            "/users/=bo/stats/total",
            "/users/=bo/stats",
            "/stats/2026-03/users",
            "/stats/groups",
            "/waste")) {
      JsonNode json = ADMIN.get(BASE + path).json();
      Api.Answer csv = ADMIN.get(BASE + path, "Accept", "text/csv").is(200);

      assertThat(csv.header("Content-Type")).startsWith("text/csv");
      assertThat(csv.lines().get(0))
          .isEqualTo(
              String.join(",", (json.has("items") ? json.at("/items/0") : json).propertyNames()));
      assertThat(csv.lines().get(1)).contains(",'=bo,");
    }
  }

  @Test
  void aUserLearnsNothingOfOthers() {
    Api al = ADMIN.as("user", "al");

    assertThat(row(al, "/users/al/stats/total", "jobs")).isEqualTo("2");
    for (String route : List.of("/stats", "/stats/2026-03", "/stats/total")) {
      assertThat(al.get(BASE + "/users/cy" + route).problem(404))
          .isEqualTo(al.get(BASE + "/users/nobody" + route).problem(404));
      assertThat(al.get(BASE + "/accounts/physics" + route).problem(404))
          .isEqualTo(al.get(BASE + "/accounts/none" + route).problem(404));
      al.get(BASE + route).problem(403);
    }
    al.get(BASE + "/stats/2026-03/users").problem(403);
    al.get(BASE + "/stats/groups").problem(403);
    for (String by : GROUPINGS) {
      List<JsonNode> ranking =
          al.get(BASE + "/waste?by=" + by).is(200).json().get("items").valueStream().toList();
      assertThat(ranking.stream().mapToInt(row -> row.get("jobs").asInt()).sum()).isEqualTo(2);
      assertThat(ranking.stream().mapToDouble(row -> row.get("wasteCoreHours").asDouble()).sum())
          .isEqualTo(75);
      assertThat(ranking.toString())
          .doesNotContain("=bo", "cy", "biology", "big", "gromacs", "no-gpu-use", "p2");
    }
  }

  @Test
  void aLeaderSeesTheAccountAndNoMore() {
    Api leader = ADMIN.as("user", "lead");

    assertThat(row(leader, "/accounts/physics/stats/2026-03", "jobs")).isEqualTo("2");
    assertThat(items(leader, "/waste", "name")).containsExactly("=bo", "al");
    leader.get(BASE + "/accounts/biology/stats").problem(404);
    leader.get(BASE + "/users/al/stats").problem(404);
  }

  @Test
  void supportAndPortalSeeEveryone() {
    for (String role : List.of("support", "portal")) {
      Api api = ADMIN.as(role, "");
      assertThat(row(api, "/users/cy/stats/2026-03", "jobs")).isEqualTo("1");
      assertThat(row(api, "/accounts/biology/stats/2026-03", "jobs")).isEqualTo("2");
      assertThat(items(api, "/waste", "name")).hasSize(4);
    }
  }

  @Test
  void aWrongRequestIsToldItsFault() {
    assertThat(ADMIN.get(BASE + "/stats/2026-13").problem(400))
        .contains("2026-13", "such as 2026-03");
    assertThat(ADMIN.get(BASE + "/users/al/stats/0000-01").problem(400)).contains("month");
    assertThat(ADMIN.get(BASE + "/stats/2026-03?from=2026-01").problem(400)).contains("from");
    assertThat(ADMIN.get(BASE + "/stats?from=2026-05&to=2026-01").problem(400)).contains("before");
    assertThat(ADMIN.get(BASE + "/waste?by=verdict").problem(400)).contains("attribute:project");
    assertThat(ADMIN.get(BASE + "/waste?by=attribute:").problem(400)).contains("by");
    assertThat(ADMIN.get(BASE + "/waste?sort=newest").problem(400)).contains("gpu-waste");
    assertThat(ADMIN.get("/clusters/stats-none/waste").problem(404)).contains("stats-none");
    ADMIN.get(BASE + "/waste?by=attribute:a%00").problem(400);
    ADMIN.get(BASE + "/users/a%00/stats").problem(400);
    assertThat(items(ADMIN, "/waste?by=attribute:a'--", "name", "jobs")).containsExactly("null 5");
  }

  @Test
  void sumsPastTheRangeOfALongStayExact() {
    String job =
        "{\"id\": \"%d\", \"user\": \"al\", \"end\": \"2026-03-02T00:00:00Z\", \"elapsedSeconds\": 99999999, \"cores\": 999999999}\n";
    StringBuilder jobs = new StringBuilder();
    for (int id = 0; id < 100; id++) {
      jobs.append(job.formatted(id));
    }
    ADMIN.store("stats-huge", jobs.toString());

    assertThat(ADMIN.get("/clusters/stats-huge/users/al/stats/2026-03").json().get("cpuSeconds"))
        .hasToString("9999999890000000100");
  }

  @Test
  void tooManyGroupsAreRefused() {
    ADMIN.store("stats-many", job(0, "2026-03-02T00:00:00", "'partition': 'p'"));
    DatabaseClient database = TestService.shared().bean(DatabaseClient.class);
    // Copies of one job, without the texts that only make them slow to write.
    database
        .sql(
            """
            insert into job select copy.* from job, generate_series(1, %d) as n,
              jsonb_populate_record(job, jsonb_build_object('id', n, 'partition', n, 'records', '', 'verdict', '')) as copy
            where job.cluster = 'stats-many'
            """
                .formatted(Groups.MAX_GROUPS))
        .then()
        .block();
    try {
      assertThat(ADMIN.get("/clusters/stats-many/waste?by=partition").problem(422))
          .contains("50000 groups");
    } finally {
      database.sql("delete from job where cluster = 'stats-many'").then().block();
    }
  }
}
