package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Verdicts that new rules leave as they are keep their rows, and yet name the right version. */
class RenewalTest {
  private static final int JOBS = 60;
  private static final int STEPS = 16;
  private static final Instant FIRST = Instant.parse("2026-01-01T00:00:00Z");

  private final Random random = new Random(9);
  private final Map<Integer, String> expected = new TreeMap<>();
  private String version = "1";
  private int accusedCores;

  private static Instant end(int job) {
    return FIRST.plusSeconds(3600L * (job / 2));
  }

  private static int cores(int job) {
    return 1 + job % 10;
  }

  private void judged(int job) {
    expected.put(job, version + " " + (cores(job) == accusedCores ? "site" : ""));
  }

  @Test
  void eachVerdictIsThatOfTheVersionWhichLastJudgedItsJob() {
    try (TestService service = TestService.start("jobverdict.evaluations.slice-jobs=7")) {
      Api api = Api.admin(service);
      for (int step = 0; step < STEPS; step++) {
        store(api, step == 0 ? IntStream.range(0, JOBS / 2) : random.ints(4, 0, JOBS));
        if (step % 2 == 0) {
          publish(new Editor(api));
        }
        evaluate(api, random.ints(2, 0, JOBS + 2).sorted().toArray());

        assertThat(served(api)).as("step " + step).isEqualTo(expected);
      }
      evaluate(api, new int[] {0, JOBS + 2});
      assertOnlyTheChangedRunOfAJobCounts(api);
    }
  }

  private void assertOnlyTheChangedRunOfAJobCounts(Api api) {
    String run = "{\"id\": \"1\", \"submit\": %d, \"elapsedSeconds\": 3600, \"cores\": %d}\n";
    api.store("requeued", run.formatted(1740823200, 20) + run.formatted(1750823200, 30));
    Editor editor = new Editor(api);

    editor.publishAndJudge(
        editor.draft(version, "wide.drl", Editor.problem("wide", 2, "Job(cores == 30)")));

    assertThat(api.verdicts("requeued"))
        .hasSize(2)
        .noneMatch(job -> job.endsWith('"' + version + "\"}"));
    assertThat(api.get("/evaluations").json().at("/items/0/rewritten").asInt()).isEqualTo(1);
  }

  private void store(Api api, IntStream jobs) {
    api.store(
        "c",
        jobs.peek(this::judged)
            .mapToObj(
                job ->
                    "{\"id\": \"%d\", \"end\": \"%s\", \"elapsedSeconds\": 3600, \"cores\": %d, \"metrics\": {\"cpu\": 99}}"
                        .formatted(job, end(job), cores(job)))
            .collect(Collectors.joining("\n")));
  }

  private void publish(Editor editor) {
    accusedCores = 1 + (accusedCores + random.nextInt(9)) % 10;
    version =
        editor.draft(
            version, "site.drl", Editor.problem("site", 1, "Job(cores == " + accusedCores + ")"));
    editor.publish(version).is(200);
  }

  private void evaluate(Api api, int[] bounds) {
    Instant from = end(bounds[0]);
    Instant to = end(bounds[1]);
    String route =
        "/evaluations/"
            + api.post("/evaluations?from=" + from + "&to=" + to, "").json().get("id").asString();
    JsonNode done =
        Api.eventually(
            () -> api.get(route).json(), each -> each.get("state").asString().equals("done"));
    assertThat(
            IntStream.range(0, JOBS)
                .filter(expected::containsKey)
                .filter(job -> !end(job).isBefore(from) && end(job).isBefore(to))
                .peek(this::judged)
                .toArray())
        .hasSize(done.get("done").asInt());
  }

  private static Map<Integer, String> served(Api api) {
    return api.verdicts("c").stream()
        .map(Api.JSON::readTree)
        .collect(
            Collectors.toMap(
                job -> Integer.valueOf(job.get("id").asString()),
                job -> job.get("ruleSet").asString() + " " + job.get("conclusion").asString("")));
  }
}
