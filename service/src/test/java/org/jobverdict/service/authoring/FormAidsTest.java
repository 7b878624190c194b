package org.jobverdict.service.authoring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a form shows before anything is saved. */
class FormAidsTest {
  private final Api api = Api.admin(TestService.shared());

  private static String job(int id, String partition, int seconds, String metrics) {
    return """
        {"id": "%d", "state": "COMPLETED", "partition": "%s", "elapsedSeconds": %d, "cores": 1, "metrics": {%s}}
        """
        .formatted(id, partition, seconds, metrics);
  }

  private List<Double> sample(String query, String list) {
    JsonNode answer = api.get("/metric-sample?" + query).is(200).json();
    return answer.get(list).valueStream().map(JsonNode::asDouble).toList();
  }

  @Test
  void aSampleHasWhatRulesSee() {
    api.store(
        "sampled",
        job(1, "a", 600, "\"cpu\": {\"avg\": 70, \"max\": 90}")
            + job(2, "b", 600, "\"cpu\": 20")
            + job(3, "a", 600, "\"cpu\": {\"avg\": 15, \"atMost\": true}")
            + job(4, "a", 59, "\"cpu\": 1")
            + job(5, "a", 600, "\"gpu\": 2"));
    String cpu = "cluster=sampled&metric=cpu";

    assertThat(sample(cpu, "values")).containsExactly(20.0, 70.0);
    assertThat(sample(cpu, "upperBounds")).containsExactly(15.0);
    assertThat(sample(cpu + "&reduction=max&partition=a", "values"))
        .contains(90.0)
        .doesNotContain(70.0);
    assertThat(sample(cpu + "&partition=b&partition=c", "values")).containsExactly(20.0);
    assertThat(sample("metric=never-measured", "values")).isEmpty();
    assertThat(api.get("/metric-sample").problem(400)).contains("metric is missing");
    api.get("/metric-sample?metric=cpu&reduction=sum").is(400);
    api.get("/metric-sample?metric=cpu&cluster=never-made").is(404);
  }

  @Test
  void aSampleIsBoundedAndEven() {
    api.store(
        "sampled-many",
        IntStream.range(0, 2500)
            .mapToObj(id -> job(id, "a", 600, "\"own\": " + id))
            .collect(joining()));

    List<Double> values = sample("cluster=sampled-many&metric=own", "values");

    assertThat(values).hasSize(2000).doesNotHaveDuplicates();
    assertThat(values.get(1000)).isBetween(1150.0, 1350.0);
  }

  @Test
  void aPreviewGivesTheTextAndStoresNothing() {
    JsonNode newest = api.get("/rule-sets?limit=1").json();
    JsonNode stored = api.get("/rule-sets/1/rules/low-cpu").json().get("drl");

    assertThat(preview("low-cpu", "{}").is(200).json().get("drl")).isEqualTo(stored);
    assertThat(preview("low-cpu", "{\"high\": 50}").is(200).json().get("drl").asString())
        .isEqualTo(stored.asString().replace("@high(60)", "@high(50)"));
    assertThat(
            preview("mine", "{\"kind\": \"tag\", \"keywords\": [\"x\"]}")
                .is(200)
                .json()
                .get("drl")
                .asString())
        .startsWith("rule \"mine\"")
        .contains("mentions(\"x\")");
    assertThat(preview("low-cpu", "{\"high\": \"x\"}").problem(422)).startsWith("high:");
    assertThat(api.get("/rule-sets?limit=1").json()).isEqualTo(newest);
  }

  private Api.Answer preview(String name, String body) {
    return api.json("POST", "/rule-sets/1/rules/" + name + "/preview", body);
  }
}
