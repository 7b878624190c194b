package org.jobverdict.service.authoring;

import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Nothing here is published, so the shared service will do. */
class FormRoutesTest {
  private static final String RULES = "/rule-sets/1/rules";

  private final Api api = Api.admin(TestService.shared());

  @Test
  void rulesAreListedByKindInPages() {
    List<String> indicators = api.ids(RULES + "?kind=indicator");
    assertThat(indicators)
        .contains("low-cpu", "high-disk-read")
        .doesNotContain("jupyter")
        .isSorted();
    String next = api.get(RULES + "?kind=indicator&limit=2").json().get("next").asString();
    assertThat(api.ids(RULES + "?kind=indicator&cursor=" + next))
        .isEqualTo(indicators.subList(2, indicators.size()));
    assertThat(api.get(RULES + "?format=csv").is(200).lines().get(0)).startsWith("name,id,kind,");
    assertThat(api.get(RULES + "?kind=tags").problem(400)).contains("indicator, tag");
  }

  @Test
  void aRuleSentBackAsItCameChangesNoFile() {
    for (String name : List.of("low-cpu", "amber", "too-much-memory", "accepted-dispute")) {
      String rule = api.get(RULES + "/" + name).is(200).json().toString();
      assertThat(diff(draft("PUT", RULES + "/" + name, rule)).get("files")).as(name).isEmpty();
    }
  }

  @Test
  void aPatchMakesADraftWithItsMessageAndItsFailingTests() {
    JsonNode answer =
        api.json("PATCH", RULES + "/low-cpu", "{\"high\": 50, \"message\": \"Be kinder\"}")
            .is(201)
            .json();
    String draft = "/rule-sets/" + answer.get("version").asString();
    assertThat(answer.at("/tests/failures").toString()).contains("low-cpu.test.yaml");
    assertThat(api.get(draft).json().get("message").asString()).isEqualTo("Be kinder");
    assertThat(api.get(draft + "/rules/low-cpu").json().at("/form/high").asInt()).isEqualTo(50);
    assertThat(api.get(RULES + "/low-cpu").json().at("/form/high").asInt()).isEqualTo(60);
  }

  @Test
  void aNewRuleAndAnOverrideJudgeJobs() {
    String first =
        draft(
            "PUT",
            RULES + "/our%20code.v2",
            "{\"kind\": \"tag\", \"form\": {\"wholeWords\": [\"solver\"]}}");
    String second =
        draft(
            "PUT", first + "/rules/low-cpu/overrides", "{\"partitions\": [\"io\"], \"high\": 40}");
    JsonNode verdict =
        api.post(
                second + "/try",
                """
                {"id": "1", "name": "my-solver", "partition": "io", "state": "COMPLETED",\
                 "elapsedSeconds": 3600, "cores": 8, "metrics": {"cpu": 30}}""")
            .is(200)
            .json()
            .get("verdict");
    assertThat(verdict.get("tags").toString()).contains("our code.v2");
    assertThat(verdict.at("/indicators/0/level").asDouble()).isEqualTo(0.25);
    JsonNode override = api.get(second + "/rules/low-cpu-in-io").is(200).json();
    assertThat(override.get("overrides").asString()).isEqualTo("low-cpu");
    assertThat(override.get("partitions").toString()).isEqualTo("[\"io\"]");
  }

  @Test
  void deletingTakesTheTestsAndWarnsOfRulesThatNamedIt() {
    JsonNode answer =
        api.send("DELETE", RULES + "/jupyter?message=Unused", noBody()).is(201).json();
    String draft = "/rule-sets/" + answer.get("version").asString();
    assertThat(diff(draft).get("files").findValuesAsString("file"))
        .containsExactlyInAnyOrder("applications/jupyter.drl", "applications/jupyter.test.yaml");
    assertThat(answer.get("warnings").toString()).contains("idle-jupyter");
    assertThat(api.get(draft).json().get("message").asString()).isEqualTo("Unused");
  }

  @Test
  void refusalsNameTheFieldOrTheRule() {
    Api.Answer refused = api.json("PATCH", RULES + "/idle-cores", "{\"advice\": \"C:\\\\temp\"}");
    assertThat(refused.problem(422)).startsWith("advice: ").contains("backslash");
    assertThat(refused.json().get("field").asString()).isEqualTo("advice");
    assertThat(api.json("PATCH", RULES + "/low-cpu", "[]").problem(422)).startsWith("body: ");
    assertThat(api.json("PATCH", RULES + "/low-cpu", "{\"message\": 1}").problem(422))
        .startsWith("message");
    assertThat(api.json("PATCH", RULES + "/low-cpu", "{\"message\": \"\\u0000\"}").problem(400))
        .contains("NUL");
    assertThat(api.json("PATCH", RULES + "/low-cpus", "{}").problem(404))
        .contains("Did you mean \"low-cpu\"?");
    assertThat(api.get("/rule-sets/999999/rules").problem(404)).contains("999999");
    api.as("support", "").json("PATCH", RULES + "/low-cpu", "{}").is(403);
  }

  private String draft(String method, String path, String body) {
    return "/rule-sets/" + api.json(method, path, body).is(201).json().get("version").asString();
  }

  private JsonNode diff(String draft) {
    return api.get(draft + "/diff").is(200).json();
  }
}
