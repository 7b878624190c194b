package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;
import tools.jackson.databind.JsonNode;

class BacktestTest {
  private static final int PLAIN_JOBS = 6000;

  private static TestService service;
  private static Api api;
  private static Editor editor;

  @BeforeAll
  static void start() throws Exception {
    service = TestService.start();
    api = Api.admin(service);
    editor = new Editor(api);
    api.store("demo", Files.readString(Path.of("../sample-data/demo.psv")));
    api.store(
        "plain",
        "JobID|NCPUS\n"
            + IntStream.range(0, PLAIN_JOBS)
                .mapToObj(id -> id + "|" + id % 100 + "\n")
                .collect(Collectors.joining()));
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static Map<String, JsonNode> stored() {
    return List.of("demo", "plain").stream()
        .flatMap(cluster -> api.verdicts(cluster).stream())
        .map(Api.JSON::readTree)
        .collect(
            Collectors.toMap(
                job -> job.get("cluster") + " " + job.get("id") + job.get("submit"), job -> job));
  }

  private static String standing(JsonNode job) {
    return job.get("outcome") + " " + job.get("conclusion");
  }

  private static Flux<ServerSentEvent<String>> events(String version) {
    return WebClient.create(api.url())
        .post()
        .uri("/api/v1/rule-sets/" + version + "/backtest?cluster=plain")
        .headers(headers -> headers.setBearerAuth(api.token()))
        .accept(MediaType.TEXT_EVENT_STREAM)
        .retrieve()
        .bodyToFlux(new ParameterizedTypeReference<ServerSentEvent<String>>() {});
  }

  @Test
  void itsCountsAreWhatPublishingAndJudgingAgainThenGive() {
    api.json("PUT", "/clusters/demo/users/u01/attributes", "{\"project\": \"p7\"}").is(204);
    String rules =
        Editor.problem("wide", 58, "Job(cores > 60)")
            + Editor.problem("p7", 5, "Job(attribute(\"project\") == \"p7\")");
    String draft = editor.draft(editor.active(), "site.drl", rules);
    Map<String, JsonNode> before = stored();

    JsonNode backtest = api.post("/rule-sets/" + draft + "/backtest", "").is(200).json();
    assertThat(stored()).isEqualTo(before);
    editor.publishAndJudge(draft);

    Map<String, JsonNode> after = stored();
    List<String> changed =
        after.keySet().stream()
            .filter(key -> !standing(before.get(key)).equals(standing(after.get(key))))
            .toList();
    Map<String, Long> moves =
        changed.stream()
            .collect(
                Collectors.groupingBy(
                    key -> standing(before.get(key)) + " " + standing(after.get(key)),
                    Collectors.counting()));
    assertThat(moves.keySet()).hasSizeGreaterThan(3).anyMatch(move -> move.endsWith("\"p7\""));
    assertThat(backtest.get("jobs").asInt()).isEqualTo(after.size());
    assertThat(backtest.get("changed").asInt()).isEqualTo(changed.size());
    assertThat(
            backtest
                .get("changes")
                .valueStream()
                .collect(
                    Collectors.toMap(
                        each -> standing(each.get("from")) + " " + standing(each.get("to")),
                        each -> each.get("jobs").asLong())))
        .isEqualTo(moves);
    assertThat(backtest.get("users").asLong())
        .isEqualTo(
            changed.stream()
                .map(key -> after.get(key).get("user"))
                .filter(user -> !user.isNull())
                .distinct()
                .count());
    double coreHours =
        changed.stream()
            .map(after::get)
            .mapToDouble(
                job -> job.get("cores").asDouble(0) * job.get("elapsedSeconds").asDouble(0) / 3600)
            .sum();
    assertThat(backtest.get("coreHours").asDouble()).isBetween(coreHours - 0.01, coreHours + 0.01);
    assertThat(api.get("/rule-usage?limit=1000").json().get("items"))
        .filteredOn(rule -> rule.get("id").asString().equals("wide"))
        .map(rule -> rule.get("main").asLong())
        .containsExactly(
            after.values().stream().filter(job -> standing(job).endsWith("\"wide\"")).count());
    editor.publishAndJudge("1");
  }

  @Test
  void itWarnsOfRulesThatDoNothingOrFailAndOfWhatNoRuleCovers() {
    String rules =
        Editor.problem("never", 1, "Job(cores > 1000000)")
            + Editor.problem(
                "shadow",
                999,
                "Indicator(id == \"low-gpu\", level >= 0.99) Job(elapsedSeconds > 300) not Tag(id == \"jupyter\") not Tag(id == \"interactive\")")
            + "rule \"broken\" @bound(\"upper\") when Job(gpus == 0, $c : cores, $g : gpus) then verdict.indicate($c / $g); end\n"
            + "rule \"lonely\" @bound(\"upper\") when Job($c : cores) then verdict.indicate($c); end\n";

    JsonNode backtest =
        api.post(
                "/rule-sets/" + editor.draft("1", "site.drl", rules) + "/backtest?cluster=demo", "")
            .json();

    assertThat(backtest.get("warnings"))
        .filteredOn(warning -> warning.get("file").asString().equals("site.drl"))
        .map(warning -> warning.get("message").asString().replaceAll("\\d+ of the jobs(:.*)?", "N"))
        .containsExactlyInAnyOrder(
            "rule \"never\" never matched.",
            "rule \"shadow\" matched N, but was always outranked.",
            "rule \"broken\" failed on N",
            "indicator \"lonely\" reached 0.8 in N that no conclusion covers.");
    assertThat(backtest.get("warnings"))
        .filteredOn(warning -> warning.get("message").asString().endsWith("never matched."))
        .as("the rules that the draft leaves alone are not its author's business")
        .hasSize(1);
  }

  @Test
  void itStreamsProgressAndClosingTheConnectionCancelsIt() {
    StepVerifier.create(
            events("1")
                .map(event -> event.event() + " " + Api.JSON.readTree(event.data()).get("jobs")))
        .expectNext("progress 250", "result " + PLAIN_JOBS)
        .expectComplete()
        .verify(Duration.ofSeconds(60));

    StepVerifier.create(events("1")).expectNextCount(1).thenCancel().verify(Duration.ofSeconds(60));
    Api.eventually(
        service.bean(BacktestRoute.class)::freePlaces, free -> free == BacktestRoute.MAX_RUNNING);
  }

  @Test
  void aDraftCanBeTriedOnAStoredJobOrAPastedRecord() {
    String attempt =
        "/rule-sets/"
            + editor.draft("1", "site.drl", Editor.problem("wide", 1, "Job(cores > 60)"))
            + "/try";

    JsonNode stored = api.post(attempt + "?cluster=plain&job=61", "").is(200).json();
    JsonNode pasted = api.post(attempt, "{\"id\": \"x\", \"cores\": 8}").is(200).json();

    assertThat(stored.at("/verdict/conclusion").asString()).isEqualTo("wide");
    assertThat(stored.at("/active/outcome").asString()).isEqualTo("unknown");
    assertThat(pasted.get("rules"))
        .filteredOn(rule -> rule.get("id").asString().equals("wide"))
        .singleElement()
        .asString()
        .contains("\"matched\":false", "cores is 8");
    api.post(attempt, "JobID\n1\n2\n").problem(422);
    api.post(attempt + "?job=2", "JobID\n1\n2\n").is(200);
    api.post(attempt, "").problem(400);
  }
}
