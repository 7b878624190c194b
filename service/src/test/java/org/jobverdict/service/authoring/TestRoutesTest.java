package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TestRoutesTest {
  private static final String RUN =
      "{'id': '7', 'user': 'ann', 'name': 'thesis', 'state': 'COMPLETED', 'submit': '%s',"
          + " 'start': '%<s', 'elapsedSeconds': 3600, 'cores': 8, 'gpus': 0, 'cpuSeconds': %s}\n";
  private static final String IDLE =
      "'cluster': 'cases', 'job': '7', 'submit': '2026-03-02T09:00:00Z'";
  private static Api api;

  @BeforeAll
  static void storeAnIdleRunAndThenABusyOne() {
    api = Api.admin(TestService.shared());
    String runs =
        RUN.formatted("2026-03-02T09:00:00Z", 5) + RUN.formatted("2026-03-03T09:00:00Z", 28000);
    api.store("cases", runs.replace('\'', '"'));
  }

  @Test
  void oneCallMakesAStoredJobACaseOfItsConclusion() {
    String file = "problems/no-cpu-use.test.yaml";

    JsonNode draft = add(IDLE).is(201).json();

    assertThat(draft.at("/tests/failed").asInt()).isZero();
    assertThat(draft.at("/tests/passed").asInt())
        .isEqualTo(api.get("/rule-sets/active/tests").json().get("passed").asInt() + 1);
    assertThat(text(draft.get("version").asString(), file))
        .startsWith(text("active", file) + "  - name: job 7 on cases\n")
        .endsWith("    matches: true\n    outcome: inefficient\n    conclusion: no-cpu-use\n")
        .doesNotContain("user: ann", "thesis");
  }

  @Test
  void aCaseThatARuleDoesNotYetMeetBlocksPublishing() {
    JsonNode draft = add(IDLE + ", 'matches': false, 'name': 'it waited'").is(201).json();

    assertThat(
            api.post("/rule-sets/" + draft.get("version").asString() + "/publish", "").problem(422))
        .contains("it waited");
  }

  @Test
  void aRequestThatNamesNoJobOrRuleIsRefused() {
    assertThat(add("'cluster': 'cases'").problem(422)).contains("cluster and job");
    assertThat(add("'cluster': 'cases', 'job': '7'").problem(422)).contains("The job is efficient");
    assertThat(add(IDLE + ", 'rule': 'low-cpus'").problem(422)).contains("Did you mean");
    add("'cluster': 'cases', 'job': '8'").problem(404);
    add("'cluster': 'cases', 'job': '7', 'submit': 'yesterday'").problem(400);
    add("'cluster': 'cases', 'job': '7', 'submit': '+999999999-01-01T00:00:00Z'").problem(422);
  }

  @Test
  void acceptingMakesTheTestsOfANewThresholdPass() {
    String file = "indicators/low-cpu.drl";
    Map<String, String> put = Map.of(file, text("active", file).replace("@high(60)", "@high(50)"));
    JsonNode edit =
        api.json(
                "POST",
                "/rule-sets",
                Api.JSON.writeValueAsString(Map.of("base", "active", "put", put)))
            .is(201)
            .json();
    assertThat(edit.at("/tests/failed").asInt()).isPositive();

    JsonNode accepted =
        api.send(
                "POST",
                "/rule-sets/" + edit.get("version").asString() + "/tests/accept",
                BodyPublishers.noBody())
            .is(201)
            .json();

    assertThat(accepted.at("/tests/passed").asInt())
        .isEqualTo(edit.at("/tests/passed").asInt() + edit.at("/tests/failed").asInt());
    assertThat(text(accepted.get("version").asString(), file)).contains("@high(50)");
  }

  private static Api.Answer add(String keys) {
    return api.json("POST", "/rule-sets/active/tests", "{" + keys.replace('\'', '"') + "}");
  }

  private static String text(String version, String file) {
    return api.get("/rule-sets/" + version).is(200).json().get("files").get(file).asString();
  }
}
