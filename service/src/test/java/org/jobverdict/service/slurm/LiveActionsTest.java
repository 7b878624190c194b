package org.jobverdict.service.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.jobverdict.service.Api.eventually;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.mail.Postbox;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

/**
 * Armed policies act on a real Slurm and mail through a real SMTP server. As the cluster "rest", an
 * array is measured by pushed series and loses its idle task. As "commands", a sleeping job and a
 * busy one share a node and are measured by sstat.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LiveActionsTest {
  private static final List<String> CLUSTERS = List.of("commands", "rest");
  private static final int GRACE_SECONDS = 2;
  private static final String NAME = "x\nBcc: b@example.org\n<b>$(touch pwned); `touch pwned`</b>";

  private final List<String> submitted = new ArrayList<>();
  private final Map<String, String> idle = new HashMap<>();
  private final Map<String, String> busy = new HashMap<>();
  private final HttpClient http = HttpClient.newHttpClient();
  private Sandbox slurm;
  private Path folder;
  private Postbox postbox;
  private TestService service;
  private Api api;
  private long reportedUntil;

  @BeforeAll
  void act(@TempDir Path folder) throws Exception {
    slurm = Sandbox.shared();
    this.folder = folder;
    postbox = new Postbox();
    // The second task has the array's own number, by which Slurm would cancel both.
    String array = submit("sleep 600", "--array=1-2", "-pcpu", "-c2", "-J" + NAME);
    busy.put("rest", array + "_1");
    idle.put("rest", array + "_2");
    idle.put("commands", submit("sleep 600", "-pgpu", "-J" + NAME));
    service = TestService.start(settings());
    api = Api.admin(service);
    busy.put("commands", submit("while :; do :; done", "-pgpu"));
    ShortJobs.lowerTheMinimumRunTime(api);

    Map<String, Integer> use = Map.of(node(busy.get("rest")), 95, node(idle.get("rest")), 0);
    reportedUntil = Instant.now().getEpochSecond() - 10;
    // Otherwise the busy job might be spared only for being young.
    eventually(
        () -> api.get(job("commands", busy) + "/window?length=8s").json(),
        window -> window.path("whole").asBoolean(false) && window.path("fresh").asBoolean(false));
    arm("rest", "cpu");
    arm("commands", "gpu");
    await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(500))
        .untilAsserted(
            () -> {
              report(use);
              for (String cluster : CLUSTERS) {
                assertThat(explained(cluster))
                    .as("%s", api.get("/clusters/" + cluster + "/actions").json())
                    .hasSizeGreaterThan(1)
                    .allMatch(LiveActionsTest::delivered);
              }
            });
  }

  @AfterAll
  void stop() throws Exception {
    submitted.forEach(id -> slurm.run("scancel", "--quiet", id));
    for (AutoCloseable part : new AutoCloseable[] {service, postbox}) {
      if (part != null) {
        part.close();
      }
    }
    submitted.forEach(id -> eventually(() -> slurm.ended(id), ended -> ended));
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void aSleepingJobIsWarnedAndThenCancelledAndItsOwnerTold(String cluster) {
    String id = idle.get(cluster);
    assertThat(kinds(cluster, idle)).containsExactly("warning", "cancellation");
    assertThat(slurm.run("sacct", "-nXP", "-oState", "-j", id)).startsWith("CANCELLED");
    assertThat(mails(id))
        .satisfiesExactly(
            warning -> assertThat(warning.text()).contains("will be cancelled", "scancel " + id),
            notice -> assertThat(notice.subject()).contains("was cancelled"));
    List<JsonNode> steps = explained(cluster);
    Instant warned = Instant.parse(steps.get(0).at("/mail/accepted").asString());
    assertThat(Instant.parse(steps.get(1).get("time").asString()))
        .isAfterOrEqualTo(warned.plusSeconds(GRACE_SECONDS));
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void theBusyJobBesideItRunsOnThoughAccountingShowsNoCpuTime(String cluster) {
    String id = busy.get(cluster);
    assertThat(slurm.run("squeue", "-h", "-o%T", "-j", id)).isEqualTo("RUNNING");
    assertThat(slurm.run("sacct", "-nXP", "-oTotalCPU", "-j", id)).isEqualTo("00:00:00");
    eventually(
        () -> api.get(job(cluster, busy)).json().at("/usage/cpuPercent").asDouble(0),
        percent -> percent > 3);
    assertThat(kinds(cluster, busy)).isEmpty();
    assertThat(mails(id)).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void theExplanationShowsTheMeasurementsAndTheMails(String cluster) {
    List<JsonNode> steps = explained(cluster);
    List<Postbox.Received> mails = mails(idle.get(cluster));
    assertThat(steps).hasSize(2);
    for (int i = 0; i < steps.size(); i++) {
      JsonNode step = steps.get(i);
      assertThat(step.get("conclusion").asString()).isEqualTo("no-cpu-use");
      assertThat(step.at("/window/ruleSet"))
          .isEqualTo(api.get("/rule-sets/active").json().get("version"));
      assertThat(step.at("/window/metrics"))
          .filteredOn(metric -> metric.get("name").asString().equals("cpu"))
          .singleElement()
          .satisfies(cpu -> assertThat(cpu.get("avg").asDouble()).isLessThan(3));
      assertThat(step.at("/mail/subject").asString()).isEqualTo(mails.get(i).subject());
      assertThat(step.at("/mail/text").asString()).contains(idle.get(cluster), "CPU use");
    }
  }

  @Test
  void scancelRunsOnceAndGetsOnlyNumbers() throws IOException {
    assertThat(Files.readAllLines(folder.resolve("scancels")))
        .singleElement()
        .asString()
        .matches("scancel --user=\\d+ --state=RUNNING " + idle.get("commands"));
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void aJobsNameStaysText(String cluster) {
    assertThat(api.get(job(cluster, idle)).json().get("name").asString()).contains("<b>$(touch");
    assertThat(mails(idle.get(cluster)))
        .hasSize(2)
        .allSatisfy(
            mail -> {
              assertThat(mail.to()).containsExactly(slurm.user() + "@example.org");
              assertThat(mail.message().getHeader("Bcc")).isNull();
              assertThat(mail.text()).contains("<b>$(touch pwned); `touch pwned`</b>");
              assertThat(mail.html()).contains("&lt;b&gt;$(touch pwned)").doesNotContain("<b>$(");
            });
    assertThat(Stream.of(Path.of(""), slurm.dir()))
        .allSatisfy(dir -> assertThat(dir.resolve("pwned")).doesNotExist());
  }

  private String[] settings() throws IOException {
    Path sudo =
        Files.writeString(
            folder.resolve("sudo"), "echo \"$*\" >> " + folder + "/scancels; exec \"$@\"");
    List<String> all =
        new ArrayList<>(
            List.of(
                "jobverdict.evaluations.running-interval=1s",
                // Half of these few jobs are idle, and may be measured first.
                "jobverdict.actions.breaker-percent=100",
                key("commands", "prefix=" + slurm.prefix()),
                key("commands", "cancel-prefix=sh " + sudo),
                key("commands", "cpu-interval=1s"),
                key("rest", "url=" + slurm.restUrl()),
                key("rest", "user=" + slurm.user()),
                key("rest", "token=" + slurm.restToken())));
    for (String cluster : CLUSTERS) {
      Stream.of("interval=1s", "overlap=10s", "backfill=0")
          .forEach(setting -> all.add(key(cluster, setting)));
    }
    return postbox.settings(all.toArray(String[]::new));
  }

  private static String key(String cluster, String name) {
    return SlurmSettings.section(cluster) + "." + name;
  }

  private String submit(String commands, String... options) {
    String id = slurm.submit(commands, options);
    submitted.add(id);
    return id;
  }

  private String node(String id) {
    return eventually(() -> slurm.run("squeue", "-h", "-o%N", "-j", id), node -> !node.isEmpty());
  }

  /** The policy is named after its cluster. */
  private void arm(String cluster, String partition) {
    String policy =
        """
        {"id": "%s", "clusters": ["%1$s"], "partitions": ["%s"], "conclusions": ["no-cpu-use"],
         "minimumRunTime": "8s", "window": "8s", "grace": "%ds", "cancel": true}"""
            .formatted(cluster, partition, GRACE_SECONDS);
    api.json("POST", "/policies", policy).is(201);
    api.json("POST", "/policies/" + cluster + "/arm", "{\"version\": 1}").is(200);
  }

  /** As Telegraf would, for each second since the last call. */
  private void report(Map<String, Integer> percentByNode) throws Exception {
    StringBuilder lines = new StringBuilder();
    while (reportedUntil < Instant.now().getEpochSecond()) {
      long second = ++reportedUntil;
      percentByNode.forEach(
          (node, percent) ->
              lines.append(
                  "cpu,cpu=cpu-total,host=%s usage_idle=%d,usage_iowait=0 %d\n"
                      .formatted(node, 100 - percent, second)));
    }
    HttpRequest write =
        HttpRequest.newBuilder(URI.create(api.url() + "/write?db=rest&precision=s"))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Authorization", "Token " + api.token())
            .POST(HttpRequest.BodyPublishers.ofString(lines.toString()))
            .build();
    new Api.Answer(http.send(write, HttpResponse.BodyHandlers.ofString())).is(204);
  }

  private static String job(String cluster, Map<String, String> ids) {
    return "/clusters/" + cluster + "/jobs/" + ids.get(cluster);
  }

  /** The warnings and the cancellation that its verdict lists. */
  private List<String> kinds(String cluster, Map<String, String> ids) {
    return api.get(job(cluster, ids))
        .json()
        .path("actions")
        .valueStream()
        .map(action -> action.get("kind").asString())
        .toList();
  }

  /** What explain asks for and prints, less any refusal that a slow moment caused. */
  private List<JsonNode> explained(String cluster) {
    return api.get(job(cluster, idle) + "/explanation/full")
        .json()
        .path("actions")
        .valueStream()
        .filter(step -> !step.get("kind").asString().equals("refusal"))
        .toList();
  }

  private static boolean delivered(JsonNode step) {
    return step.at("/mail/state").asString("").equals("accepted");
  }

  private List<Postbox.Received> mails(String id) {
    return postbox.messages(slurm.user()).stream()
        .filter(mail -> mail.subject().contains("Job " + id + " "))
        .toList();
  }
}
