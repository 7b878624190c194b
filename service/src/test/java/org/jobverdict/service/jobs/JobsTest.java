package org.jobverdict.service.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class JobsTest {
  private static final String JOBS = "/clusters/jobs/jobs";
  private static Api api;

  @BeforeAll
  static void store() {
    api = Api.admin(TestService.shared());
    api.store(
        "jobs",
        """
        JobID|User|Account|Partition|State|Submit|End|Elapsed|NCPUS|NodeList|TotalCPU|JobName
        1|u1|bio|cpu|COMPLETED|2026-03-01T00:00:00|2026-03-01T10:00:00|01:00:00|8|n[1-2]|08:00:00|gromacs
        2|u1|bio|cpu|FAILED|2026-03-01T00:00:00|2026-03-31T23:59:59|01:00:00|8|n2|00:01.000|=1+1
        3+1|u2|bio|fat|COMPLETED|2026-03-01T00:00:00|2026-04-01T00:00:00|01:00:00|64|n3|16:00:00|secret
        4|u1|bio|cpu|COMPLETED|2026-01-01T00:00:00|2026-01-02T00:00:00|01:00:00|1|n4|01:00:00|first
        4|u3|chem|cpu|COMPLETED|2026-04-01T00:00:00|2026-04-02T00:00:00|01:00:00|1|n4|01:00:00|secret
        5_[1-5%2]|u3|chem|cpu|PENDING|2026-02-01T00:00:00|Unknown|00:00:00|1|None assigned|00:00:00|secret
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limit=100 | 4 3+1 2 1 5_[1-5%2] 4
          user=u2&user=u3 | 4 3+1 5_[1-5%2]
          account=bio&partition=cpu | 2 1 4
          outcome=Inefficient | 3+1 2
          conclusion=idle-cores | 3+1
          matched=idle-cores | 3+1 2
          tag=gromacs | 1
          state=failed | 2
          node=n%5B2-3%5D | 3+1 2 1
          indicator=low-cpu:0.9..1 | 2
          indicator=low-cpu | 3+1 2
          metric=cpu:20..30 | 3+1
          from=2026-03&to=2026-03 | 2 1
          from=2026-03-01T12:00:00+02:00&to=2026-04-01 | 2 1
          sort=waste | 3+1 2
          user=x%27%20or%20true-- | ''
          """)
  void filtersSelectAndOrder(String query, String ids) {
    assertThat(String.join(" ", api.ids(JOBS + "?" + query))).isEqualTo(ids);
  }

  @ParameterizedTest
  @CsvSource({"newest, 6", "waste, 2", "gpu-waste, 2"})
  void pagesFollowOneAnother(String sort, int count) {
    List<String> ids = new ArrayList<>();
    String cursor = "";
    do {
      JsonNode page = api.get(JOBS + "?limit=1&sort=" + sort + "&cursor=" + cursor).is(200).json();
      ids.add(page.at("/items/0/id").asString());
      cursor = page.get("next").isNull() ? null : page.get("next").asString();
    } while (cursor != null);

    assertThat(ids).hasSize(count).isEqualTo(api.ids(JOBS + "?sort=" + sort));
  }

  @ParameterizedTest
  @CsvSource({
    "limit=0",
    "cursor=bm8",
    "cursor=%25",
    "outcome=bad",
    "from=March",
    "from=2026-04&to=2026-02",
    "usr=u1",
    "metric=cpu:low",
    "metric=cpu:5..1",
    "indicator=low-cpu:50..",
    "indicator=low-cpu:0.5..100",
    "node=n%5B1-9999999%5D"
  })
  void aBadParameterIsNamed(String query) {
    assertThat(api.get(JOBS + "?" + query).problem(400))
        .contains(query.substring(0, query.indexOf('=')));
  }

  @Test
  void anIdMeansItsLatestRunUnlessASubmitTimeIsGiven() {
    assertThat(api.get(JOBS + "/4").json().get("user").asString()).isEqualTo("u3");
    assertThat(api.get(JOBS + "/4?submit=2026-01-01T00:00:00Z").json().get("user").asString())
        .isEqualTo("u1");
    api.get(JOBS + "/4?submit=2026-01-01T00:00:01Z").problem(404);
    api.get(JOBS + "/3+1").is(200);
    api.get(JOBS + "/5_%5B1-5%252%5D").is(200);
  }

  @Test
  void anExplanationGivesTheValuesThatDecided() {
    JsonNode explanation = api.get(JOBS + "/3+1/explanation").is(200).json();

    assertThat(explanation.get("verdict")).isEqualTo(api.get(JOBS + "/3+1").json());
    JsonNode rule =
        explanation
            .get("rules")
            .valueStream()
            .filter(each -> each.get("id").asString().equals("no-cpu-use"))
            .findFirst()
            .orElseThrow();
    assertThat(rule.get("matched").asBoolean()).isFalse();
    assertThat(rule.get("conditions").toString()).contains("level of low-cpu is 0.58");
  }

  @Test
  void aMalformedAcceptHeaderIsTheCallersFault() {
    api.get(JOBS, "Accept", "x").problem(400);
  }

  @Test
  void pagesOfVeryWideJobsAreCutByBytesAndLoseNone() {
    String jobs = "/clusters/wide/jobs";
    for (int id = 1; id <= 9; id++) {
      api.store(
          "wide", "{\"id\": " + id + ", \"user\": \"u1\", \"nodes\": \"node[000001-100000]\"}");
    }

    JsonNode page = api.get(jobs).is(200).json();

    assertThat(page.get("items")).hasSize(7);
    assertThat(api.ids(jobs + "?cursor=" + page.get("next").asString())).containsExactly("2", "1");
    assertThat(api.verdicts("wide")).hasSize(9);
    assertThat(api.post("/rule-sets/active/backtest?cluster=wide", "").json().get("jobs").asInt())
        .isEqualTo(9);
  }

  @Test
  void csvKeepsAFormulaAsText() {
    assertThat(api.get(JOBS + "?format=csv&state=FAILED").lines().get(1)).contains(",'=1+1,");
  }

  @Test
  void anotherUsersJobShowsNowhere() {
    Api u1 = api.as("user", "u1");

    assertThat(u1.ids(JOBS)).containsExactly("2", "1", "4");
    assertThat(u1.ids(JOBS + "?user=u2&sort=waste")).isEmpty();
    assertThat(u1.get(JOBS + "?format=csv").response().body()).doesNotContain("secret");
    assertThat(u1.get(JOBS + "/4").json().get("name").asString()).isEqualTo("first");
    assertThat(u1.get(JOBS + "/3+1").problem(404).replace("3+1", "9"))
        .isEqualTo(u1.get(JOBS + "/9").problem(404));
    u1.get(JOBS + "/3+1/explanation").problem(404);
  }

  @Test
  void attributesReachJobsFromAccountUserAndJobWhicheverCameFirst() {
    String cluster = "/clusters/attributes";
    api.json(
            "PUT",
            cluster + "/accounts/bio/attributes",
            "{\"field\": \"biology\", \"project\": \"p1\"}")
        .is(204);
    api.post(
            cluster + "/imports?timezone=Asia/Tokyo",
            "JobID|User|Account\n1|u1|bio\n2|u2|bio\n3|u2|bio\n")
        .is(200);
    assertThat(api.ids(cluster + "/jobs?attribute=project:p1")).hasSize(3);

    api.json("PATCH", cluster + "/users/u2/attributes", "{\"project\": \"p2\"}").is(204);
    api.json(
            "PATCH",
            cluster + "/jobs/3/attributes",
            "{\"project\": \"p3\", \"libraries\": [\"mkl\", \"mpi\"]}")
        .is(204);
    api.json("PATCH", cluster + "/accounts/bio/attributes", "{\"field\": null}").is(204);

    Api.eventually(() -> api.ids(cluster + "/jobs?attribute=field:biology"), List::isEmpty);
    for (String id : List.of("1", "2", "3")) {
      assertThat(api.ids(cluster + "/jobs?attribute=project:p" + id)).containsExactly(id);
    }
    assertThat(api.get(cluster + "/jobs/3/attributes").json().get("libraries").asString())
        .isEqualTo("mkl,mpi");
    api.json("PUT", cluster + "/users/u1/attributes", "{\"a\": {\"b\": 1}}").problem(422);
    api.json("PUT", cluster + "/users/u1/attributes", "{\"a\": \"\\u0000\"}").problem(422);
    api.json("PATCH", cluster + "/users/u1/attributes", "[]").problem(422);
    api.json(
            "PUT",
            cluster + "/users/u1/attributes",
            "{\"a\": \"%1$s\", \"b\": \"%1$s\"}".formatted("x".repeat(4096)))
        .problem(422);
  }
}
