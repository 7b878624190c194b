package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PublishingTest {
  private static final String JOB =
      "JobID|State|Elapsed|NCPUS|TotalCPU\n1|COMPLETED|01:00:00|700|700:00:00\n";
  private static final String WIDE = Editor.problem("wide", 15, "Job(cores > 512)");

  private static TestService service;
  private static Api api;
  private static Editor editor;

  @BeforeAll
  static void start() {
    service = TestService.start();
    api = Api.admin(service);
    editor = new Editor(api);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @BeforeEach
  void rollBack() {
    editor.publish("1").is(200);
  }

  private static JsonNode judged() {
    return api.post("/evaluate", JOB).is(200).json();
  }

  @Test
  void aDraftJudgesOnlyOncePublishedAndCanBeRolledBack() {
    api.store("back", JOB);
    String draft = editor.draft("1", "site/wide.drl", WIDE);
    assertThat(judged().get("outcome").asString()).isEqualTo("efficient");

    editor.publish(draft).is(200);
    assertThat(judged().get("conclusion").asString()).isEqualTo("wide");
    assertThat(judged().get("ruleSet").asString()).isEqualTo(draft);
    assertThat(
            api.get("/clusters/back/jobs/1/explanation").json().at("/verdict/ruleSet").asString())
        .isEqualTo("1");
    assertThat(api.get("/rule-sets/active").json().at("/files/site~1wide.drl").asString())
        .isEqualTo(WIDE);

    api.post("/rule-sets/1/publish?replacing=99999", "").problem(409);
    assertThat(judged().get("ruleSet").asString()).isEqualTo(draft);
    api.post("/rule-sets/1/publish?replacing=" + draft, "").is(200);
    assertThat(judged().get("outcome").asString()).isEqualTo("efficient");
    assertThat(api.get("/rule-sets?limit=1").json().at("/items/0/status").asString())
        .isEqualTo("retired");
    assertThat(api.get("/audit?limit=3").json().get("items"))
        .map(entry -> entry.get("action").asString() + " " + entry.get("subject").asString())
        .containsExactly("rules.publish 1", "rules.publish " + draft, "rules.draft " + draft);
    assertThat(api.get("/rule-sets/" + draft + "/diff").json().get("rules"))
        .singleElement()
        .asString()
        .contains("wide", "added");
  }

  @Test
  void aBrokenEditNamesFileAndLineAsTypedAndChangesNothing() {
    String typed =
        "\ufeffpackage mine;\r\n\r\n// A note\r\n"
            + WIDE.replace("cores", "coers").replace("\n", "\r\n");
    int versions = api.get("/rule-sets?format=ndjson").lines().size();

    Api.Answer answer = editor.send("1", Map.of("site/wide.drl", typed), List.of());

    assertThat(answer.problem(422)).startsWith("site/wide.drl:7: ");
    assertThat(answer.json().at("/errors/0/file").asString()).isEqualTo("site/wide.drl");
    assertThat(answer.json().at("/errors/0/line").asInt()).isEqualTo(7);
    assertThat(answer.json().at("/errors/0/message").asString())
        .contains("Did you mean \"cores\"?");
    assertThat(api.get("/rule-sets?format=ndjson").lines()).hasSize(versions);
    assertThat(judged().get("ruleSet").asString()).isEqualTo("1");
  }

  @Test
  void theLastDraftOfAChainShowsAllItsChangesAndReasons() {
    String first = editor.draft("1", "wide.drl", WIDE);
    String last =
        api.json("POST", "/rule-sets", "{\"base\": \"" + first + "\", \"message\": \"More\"}")
            .is(201)
            .json()
            .get("version")
            .asString();

    assertThat(api.get("/rule-sets/" + last).json().get("message").asString())
        .isEqualTo("A change\nMore");
    assertThat(api.get("/rule-sets/" + last + "/diff").json().get("rules")).hasSize(1);
  }

  @Test
  void aWrongEditIsRefused() {
    editor.send("1", Map.of("../x.drl", WIDE), List.of()).problem(422);
    editor.send("1", Map.of("x.txt", WIDE), List.of()).problem(422);
    editor.send("1", Map.of("x.drl", WIDE + "// \0"), List.of()).problem(422);
    editor.send("1", Map.of(), List.of("none.drl")).problem(422);
    assertThat(editor.send("99999", Map.of(), List.of()).problem(422)).startsWith("base: ");
    editor.publish("99999").problem(404);
  }

  @Test
  void aFailingTestBlocksPublishing() {
    String test = "cases:\n  - name: narrow\n    job: {cores: 4}\n    matches: true\n";
    JsonNode draft =
        editor
            .send("1", Map.of("wide.drl", WIDE, "wide.test.yaml", test), List.of())
            .is(201)
            .json();

    Api.Answer answer = editor.publish(draft.get("version").asString());

    assertThat(draft.at("/tests/failed").asInt()).isEqualTo(1);
    assertThat(answer.problem(422)).contains("wide.test.yaml:2: narrow");
    assertThat(editor.active()).isEqualTo("1");
  }

  @Test
  void ofTwoAdministratorsOneWinsAndTheOtherCanRebase() {
    String first = editor.draft("1", "a.drl", WIDE);
    String second =
        editor.draft(
            editor.draft("1", "b.drl", ""),
            "b.drl",
            Editor.problem("huge", 14, "Job(cores > 9000)"));
    ExecutorService two = Executors.newFixedThreadPool(2);

    List<CompletableFuture<Integer>> statuses =
        List.of(first, second).stream()
            .map(
                draft ->
                    CompletableFuture.supplyAsync(
                        () -> editor.publish(draft).response().statusCode(), two))
            .toList();

    assertThat(statuses).map(CompletableFuture::join).containsExactlyInAnyOrder(200, 409);
    two.shutdown();
    String loser = editor.active().equals(first) ? second : first;
    editor
        .publish(
            api.post("/rule-sets/" + loser + "/rebase", "")
                .is(201)
                .json()
                .get("version")
                .asString())
        .is(200);
    assertThat(api.get("/rule-sets/active").json().get("files").propertyNames())
        .contains("a.drl", "b.drl");
    String clash = editor.draft("1", "a.drl", WIDE.replace("512", "256"));
    assertThat(api.post("/rule-sets/" + clash + "/rebase", "").problem(409)).contains("a.drl");
  }

  @Test
  void twoHundredPublicationsUnderLoadFailNoRequestAndMixNoVersions() {
    List<String> builtIn = List.copyOf(api.get("/rule-sets/1").json().get("files").propertyNames());
    String marked =
        "rule \"a-%1$d\" when Job() then verdict.tag(); end\nrule \"b-%1$d\" when Tag(id == \"a-%1$d\") then verdict.tag(); end\n";
    int first =
        Integer.parseInt(
            editor
                .send("1", Map.of("m.drl", marked.formatted(0)), builtIn)
                .is(201)
                .json()
                .get("version")
                .asString());
    editor.publish("" + first).is(200);
    String jobs =
        "JobID\n" + IntStream.range(0, 20).mapToObj(id -> id + "\n").collect(Collectors.joining());
    AtomicBoolean publishing = new AtomicBoolean(true);
    ExecutorService clients = Executors.newFixedThreadPool(2);
    List<CompletableFuture<Set<Integer>>> seen = new ArrayList<>();
    for (boolean stored : List.of(false, true)) {
      seen.add(
          CompletableFuture.supplyAsync(
              () -> judgeWhile(publishing, jobs, stored, first), clients));
    }

    long classes = 0;
    long metadata = 0;
    for (int round = 1; round <= 200; round++) {
      editor.publish(editor.draft("active", "m.drl", marked.formatted(round))).is(200);
      if (round == 50) {
        classes = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
        metadata = metaspaceBytes();
      }
    }
    publishing.set(false);

    assertThat(seen).map(CompletableFuture::join).allMatch(versions -> versions.size() > 10);
    clients.shutdown();
    // A class for each rule of each version would add 300.
    assertThat(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() - classes)
        .isLessThan(150);
    assertThat(metaspaceBytes() - metadata).isLessThan(8 << 20);
  }

  /** Gives the versions that it met. */
  private static Set<Integer> judgeWhile(
      AtomicBoolean going, String jobs, boolean stored, int first) {
    Set<Integer> versions = new HashSet<>();
    while (going.get()) {
      if (stored) {
        api.store("load", jobs);
      }
      List<String> lines =
          stored ? api.verdicts("load") : api.post("/evaluate", jobs).is(200).lines();
      int version = Api.JSON.readTree(lines.get(0)).get("ruleSet").asInt();
      String tags = "\"tags\":[\"a-%1$d\",\"b-%1$d\"]".formatted(version - first);
      assertThat(lines)
          .hasSize(20)
          .allMatch(
              line -> line.contains(tags) && line.contains("\"ruleSet\":\"" + version + "\""));
      versions.add(version);
    }
    return versions;
  }

  private static long metaspaceBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .mapToLong(pool -> pool.getUsage().getUsed())
        .sum();
  }
}
