package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The service runs in this JVM, so a rule that ran would leave its mark here. */
class GuardTest {
  private static final String MARKER = "jobverdict.test.ruleRan";
  private static final String FILE = "site/r.drl";
  private static final String JOB =
      "{\"id\": \"%s\", \"name\": \"n\", \"state\": \"COMPLETED\", \"elapsedSeconds\": 3600,"
          + " \"cores\": 8, \"gpus\": 0, \"tasks\": %s, \"metrics\": {\"cpu\": 99}}\n";

  @TempDir Path folder;

  /** The rules module shows that each of these leaves its mark under Drools' classic build. */
  static Stream<Arguments> refused() throws IOException {
    String all = Files.readString(Path.of("../rules/src/test/resources/refused-rules.txt"));
    return Arrays.stream(all.split("(?m)^== "))
        .skip(1)
        .map(entry -> Arguments.of((Object[]) entry.split(" [|] |\n", 3)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("refused")
  void aRefusedRuleIsNamedAtItsLineAndNeverRuns(String name, int line, String template) {
    Api api = Api.admin(TestService.shared());
    String text =
        template.replace("MARKER", MARKER).replace("SCRATCH", folder.resolve("ran").toString());
    JsonNode history = api.get("/rule-sets").is(200).json();

    JsonNode errors = draft(api, text).is(422).json().required("errors");
    JsonNode verdict = api.post("/evaluate", JOB.formatted(1, 8)).is(200).json();

    assertThat(errors.valueStream().map(e -> e.get("file").asString() + ":" + e.get("line")))
        .as(name)
        .contains(FILE + ":" + line);
    assertThat(verdict.get("outcome").asString()).isEqualTo("efficient");
    assertThat(api.get("/rule-sets").json()).isEqualTo(history);
    assertThat(System.getProperty(MARKER)).isNull();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aJobOnWhichARuleFailsIsNeverEfficientAndNamesTheRule() {
    try (TestService service = TestService.start()) {
      Api api = Api.admin(service);
      String rule =
          "rule \"per-task\" @bound(\"upper\") @low(99) when $j : Job() then"
              + " verdict.indicate($j.cores / ($j.tasks - 7777) / ($j.tasks - 7777)); end";
      String version = draft(api, rule).is(201).json().get("version").asString();
      api.post("/rule-sets/" + version + "/publish", "").is(200);

      api.store("c", JOB.formatted(1, 7777) + JOB.formatted(2, 8));

      JsonNode failed = api.get("/clusters/c/jobs/1").is(200).json();
      assertThat(failed.get("outcome").asString()).isEqualTo("unknown");
      assertThat(failed.get("missing").toString()).isEqualTo("[\"rule-error\"]");
      assertThat(failed.get("ruleErrors").toString()).contains("per-task", "infinite");
      assertThat(api.ids("/clusters/c/jobs?outcome=efficient")).containsExactly("2");
    }
  }

  private static Api.Answer draft(Api api, String text) {
    Map<String, Object> edit = Map.of("base", "active", "put", Map.of(FILE, text));
    return api.json("POST", "/rule-sets", Api.JSON.writeValueAsString(edit));
  }
}
