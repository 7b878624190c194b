package org.jobverdict.service.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.Api.eventually;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.slurm.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HookScriptTest {
  private static final Map<String, String> PROLOG = Hook.variables("prolog_slurmctld", "1");

  private final TestService service = TestService.shared();
  private final Api api = Api.admin(service);

  @TempDir Path dir;

  private Hook hook(String cluster) throws Exception {
    // As an editor on Windows would save it.
    return Hook.with(
        dir,
        "\uFEFFurl=" + service.url() + "/\r",
        "token='" + service.token(Role.INGEST) + "'\r",
        "cluster=" + cluster + "\r");
  }

  private List<JsonNode> verdicts(String cluster) {
    return api.get("/clusters/" + cluster).response().statusCode() == 404
        ? List.of()
        : api.verdicts(cluster).stream().map(Api.JSON::readTree).toList();
  }

  @Test
  @SuppressWarnings("try") // The hooks are only held, to be taken back.
  void realJobsShowAtOnceAndBecomeAccountingsRuns() throws Exception {
    Sandbox slurm = Sandbox.shared();
    String script = hook("hooked").forSandbox();
    String gpu;
    String array;
    try (var start = slurm.hook("PrologSlurmctld", script);
        var node = slurm.hook("Prolog", script);
        var end = slurm.hook("EpilogSlurmctld", script)) {
      gpu = slurm.submit("sleep 300", "--partition=gpu", "--gres=gpu:2", "--job-name=a \"b\" $(c)");
      array = slurm.submit("exit 3", "--partition=cpu", "--array=0-1");
      try {
        JsonNode running =
            eventually(
                () -> api.get("/clusters/hooked/jobs/" + gpu).json(),
                verdict -> verdict.path("gpus").asInt(0) == 2);
        assertThat(running.get("state").asString()).isEqualTo("RUNNING");
        assertThat(running.get("name").asString()).isEqualTo("a \"b\" $(c)");
      } finally {
        slurm.run("scancel", gpu);
      }
      assertThat(
              eventually(
                  () -> verdicts("hooked"),
                  all -> all.stream().filter(run -> !run.get("end").isNull()).count() == 3))
          .allMatch(run -> run.get("state").isNull())
          .allMatch(run -> run.get("outcome").asString().equals("unknown"));
    }

    String dump =
        eventually(
            () ->
                slurm.run(
                    "env",
                    "SLURM_TIME_FORMAT=%s",
                    "sacct",
                    "-PX",
                    "--jobs=" + gpu + "," + array,
                    "--format=JobID,User,State,Submit,Start,End,Elapsed,NodeList,AllocTRES"),
            text -> text.lines().filter(row -> row.matches(".*(FAILED|CANCELLED).*")).count() == 3);
    api.store("hooked", dump + "\n");

    assertThat(verdicts("hooked"))
        .extracting(run -> run.get("id").asString() + " " + run.get("state").asString())
        .containsExactlyInAnyOrder(gpu + " CANCELLED", array + "_0 FAILED", array + "_1 FAILED");
  }

  @Test
  void anOddNameStaysText() throws Exception {
    String name = "x'\"; `touch " + dir.resolve("ran") + "` %s \\n\nSLURM_JOB_USER=root\n@file";

    hook("odd-name")
        .send(Instant.now(), Hook.variables("prolog_slurmctld", "1", "SLURM_JOB_NAME=" + name));

    JsonNode run = verdicts("odd-name").get(0);
    assertThat(run.get("name").asString()).isEqualTo(name);
    assertThat(run.get("user").asString()).isEqualTo("ann");
    assertThat(dir.resolve("ran")).doesNotExist();
  }

  @Test
  void aSilentServiceHoldsNothingUpAndNoCommandLineShowsTheToken() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      silent.setSoTimeout(60_000);
      String url = "http://127.0.0.1:" + silent.getLocalPort();
      String token = "secret" + silent.getLocalPort();

      Hook.with(dir, "url=" + url, "token=" + token).run(PROLOG);

      // The hook has ended, and its request is still unanswered.
      try (Socket request = silent.accept()) {
        var head = new BufferedReader(new InputStreamReader(request.getInputStream(), UTF_8));
        assertThat(head.lines().takeWhile(line -> !line.isEmpty()))
            .contains("Authorization: Bearer " + token);
        assertThat(ProcessHandle.allProcesses().flatMap(each -> each.info().commandLine().stream()))
            .anyMatch(line -> line.contains(url))
            .noneMatch(line -> line.contains(token));
        request.getOutputStream().write("HTTP/1.1 204 No Content\r\n\r\n".getBytes(UTF_8));
      }
    }
  }

  @Test
  void withoutCurlItSucceedsAndLogsWhy() throws Exception {
    Path log = dir.resolve("log");
    String logger = "logger() { echo \"$*\" > '" + log + "'; }";

    Hook.with(dir, logger, "url=" + service.url(), "PATH='" + dir + "'").run(PROLOG);

    eventually(() -> log.toFile().length(), length -> length > 0);
    assertThat(Files.readString(log)).contains("job 1 was not reported", "curl", "not found");
  }

  @Test
  void aMissingOrBrokenConfigurationFailsNoJob() throws Exception {
    new Hook(dir.resolve("missing")).run(PROLOG);
    Hook.with(dir, "url='unclosed").run(PROLOG);
    Hook.with(dir, "echo noise; exit 7").run(Map.of());
  }
}
