package org.jobverdict.service.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.jobverdict.service.Api.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.service.Api;
import org.jobverdict.service.hooks.Hook;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.serve.Server;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceStatus;
import org.jobverdict.service.sources.SourceStatuses;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.mock.env.MockEnvironment;
import tools.jackson.databind.JsonNode;

/**
 * The service follows a real Slurm under two cluster names, one by commands and one by slurmrestd.
 * The jobs run once: some while it watches, and some while it is stopped.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LiveSlurmTest {
  private static final List<String> CLUSTERS = List.of("commands", "rest");
  private static final String HOSTILE_NAME = "a|b $(touch pwned); 'é'";

  /** Idle means under 3 % of a core, so this is busy even on a loaded machine. */
  private static final String SPIN = "while [ ! -e %s ]; do :; done";

  private static final String WAIT = "read line < %s";

  private final Map<String, String> ids = new HashMap<>();
  private final Map<String, JsonNode> whileRunning = new HashMap<>();
  private Sandbox slurm;
  private Path folder;
  private Map<String, String> settings;
  private Server server;
  private Api api;

  @BeforeAll
  void runJobs(@TempDir Path folder) throws IOException {
    slurm = Sandbox.shared();
    this.folder = folder;
    settings = settings();
    start();
    ShortJobs.lowerTheMinimumRunTime(api);
    ids.put(
        "busy",
        slurm.submit(SPIN.formatted(folder.resolve("done")), "-w", "cn001", "-J", HOSTILE_NAME));
    // A step that ends long before the job must still count.
    ids.put("sleeping", slurm.submit("srun true; " + blockedOn("sleeping"), "-w", "cn001"));
    ids.put(
        "requeued",
        slurm.submit(
            "[ -z \"$SLURM_RESTART_COUNT\" ] || exit 3; " + blockedOn("requeued"),
            "-p",
            "gpu",
            "--gres=gpu:2",
            "-c2"));
    ids.put("lost", slurm.submit("srun sleep 300", "-N2", "-w", "cn[002-003]", "--no-requeue"));
    for (String job : List.of("busy", "sleeping", "lost")) {
      whileRunning.put(job, eventually(() -> job("commands", job), this::judged));
      whileRunning.put(
          job + " window",
          eventually(
              () -> get("commands", job, "/window?length=8s").json().path("verdict"),
              this::judged));
    }
    for (String cluster : CLUSTERS) {
      eventually(
          () -> stored(cluster, "requeued"),
          runs -> runs.stream().anyMatch(run -> !run.allocation().isEmpty()));
    }
    eventually(() -> stored("commands", "requeued"), runs -> runs.get(0).script() != null);
    ids.put("watched failure", slurm.submit("exit 3", "-w", "cn002"));
    CLUSTERS.forEach(cluster -> eventually(() -> job(cluster, "watched failure"), this::judged));
    server.close();
    whileTheServiceIsStopped();
    // A newcomer, which polls once and then only reads history or hears of events.
    settings.put(key("late", "prefix"), slurm.prefix());
    List.of("interval", "queue-interval").forEach(name -> settings.put(key("late", name), "1d"));
    List.of("overlap", "slice-pause").forEach(name -> settings.put(key("late", name), "1s"));
    settings.put(key("late", "backfill"), "10m");
    settings.put(key("late", "slice"), "5m");
    start();
  }

  private void whileTheServiceIsStopped() throws IOException {
    Files.createFile(folder.resolve("done"));
    Files.writeString(folder.resolve("sleeping"), "\n");
    slurm.run("scontrol", "requeue", ids.get("requeued"));
    ids.put("failing", slurm.submit("exit 3", "-w", "cn002"));
    ids.put("held", slurm.submit("true", "--hold"));
    slurm.run("scancel", ids.get("held"));

    slurm.run("scontrol", "update", "NodeName=cn003", "State=DOWN", "Reason=fan broken");
    eventually(
        () -> slurm.run("squeue", "-h", "-o%T", "-j", ids.get("requeued")), "PENDING"::equals);
    slurm.run("scontrol", "update", "JobId=" + ids.get("requeued"), "StartTime=now");
    ids.put(
        "interactive",
        slurm.run("srun", "-w", "cn002", "--chdir=/", "sh", "-c", "echo $SLURM_JOB_ID; sleep 8"));
    eventually(() -> slurm.ended(ids.get("requeued")), ended -> ended);
  }

  private String blockedOn(String pipe) {
    slurm.run("mkfifo", folder.resolve(pipe).toString());
    return WAIT.formatted(folder.resolve(pipe));
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
      ids.values().forEach(id -> slurm.run("scancel", "--quiet", id));
      if (!slurm.run("sinfo", "-h", "--states=down", "-o%N").isEmpty()) {
        slurm.run("scontrol", "update", "NodeName=cn003", "State=RESUME");
      }
    }
  }

  @Test
  void liveCpuTimeTellsApartTwoRunningJobsOnOneNode() {
    assertThat(whileRunning.values())
        .allSatisfy(job -> assertThat(job.path("state").asString()).isEqualTo("RUNNING"));
    assertThat(result(whileRunning.get("busy"))).isEqualTo("efficient");
    assertThat(result(whileRunning.get("busy window"))).isEqualTo("efficient");
    assertThat(result(whileRunning.get("sleeping"))).isEqualTo("no-cpu-use");
    assertThat(result(whileRunning.get("sleeping window"))).isEqualTo("no-cpu-use");
  }

  @Test
  void liveCpuTimeCoversAJobOnSeveralNodes() {
    assertThat(result(whileRunning.get("lost"))).isEqualTo("no-cpu-use");
    assertThat(result(whileRunning.get("lost window"))).isEqualTo("no-cpu-use");
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void everyJobReachesItsVerdict(String cluster) {
    reaches(cluster, "busy", "COMPLETED", "efficient");
    reaches(cluster, "sleeping", "COMPLETED", "no-cpu-use");
    reaches(cluster, "watched failure", "FAILED", "launch-error");
    reaches(cluster, "failing", "FAILED", "launch-error");
    reaches(cluster, "interactive", "COMPLETED", "idle-interactive");
    reaches(cluster, "held", "CANCELLED", "unknown");
    assertThat(job(cluster, "busy").path("name").asString()).isEqualTo(HOSTILE_NAME);
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void eachRunOfARequeuedJobHasItsOwnVerdict(String cluster) {
    reaches(cluster, "requeued", "FAILED", "launch-error");
    List<JobRecord> runs =
        eventually(
            () -> stored(cluster, "requeued"),
            all -> all.stream().noneMatch(JobRecord::unfinished));
    assertThat(runs)
        .extracting(JobRecord::state)
        .containsExactly(JobState.REQUEUED, JobState.FAILED);
    assertThat(result(get(cluster, "requeued", "?submit=" + runs.get(0).submit()).is(200).json()))
        .isEqualTo("no-cpu-use");
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void aNodeSetDownIsSeenAndItsJobIsNotBlamed(String cluster) {
    // The node's slurmd lives on, so accounting gets the CPU time, which shows an idle job.
    reaches(cluster, "lost", "NODE_FAIL", "excused");
    JsonNode down =
        eventually(
            () -> api.get("/clusters/" + cluster + "/nodes?group=down").json().path("items"),
            nodes -> !nodes.isEmpty());
    assertThat(down)
        .singleElement()
        .satisfies(node -> assertThat(node.toString()).contains("\"cn003\"", "\"fan broken\""));
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void whatAccountingForgetsIsKept(String cluster) {
    JobRecord run = stored(cluster, "requeued").get(0);
    List<Integer> coreIds = cluster.equals("commands") ? List.of(0, 1) : List.of();
    assertThat(run.allocation())
        .containsExactly(
            new NodeShare("gpu001", 2, 2, List.of("0", "1"), 1000L << 20, 2, 2, coreIds, 1));
    assertThat(run.launchMode()).isEqualTo(LaunchMode.BATCH);
    // v0.0.38 gives neither.
    if (cluster.equals("commands")) {
      assertThat(run.commandLine()).startsWith("sbatch").contains("--gres=gpu:2");
      assertThat(run.script()).startsWith("#!/bin/sh").contains("exit 3");
    }
  }

  @Test
  void historyIsBackfilledAndAnEventBringsItsJobWithoutAPoll() {
    reaches("late", "watched failure", "FAILED", "launch-error");
    reaches("late", "sleeping", "COMPLETED", "no-cpu-use");
    ids.put("announced", slurm.submit("exit 3", "-w", "cn002"));
    server.bean(SlurmClusters.class).heard("late", ids.get("announced"));
    reaches("late", "announced", "FAILED", "launch-error");
  }

  @Test
  @SuppressWarnings("try") // The hooks are only held, to be taken back.
  void hooksAndPollsTellOfTheSameRuns() throws IOException {
    String script =
        Hook.with(folder, "url=" + server.url(), "token=test-admin-token", "cluster=commands")
            .forSandbox();
    try (var start = slurm.hook("PrologSlurmctld", script);
        var end = slurm.hook("EpilogSlurmctld", script)) {
      String again = slurm.submit("[ -z \"$SLURM_RESTART_COUNT\" ] || exit 3; sleep 300", "-pgpu");
      ids.put("again", again);
      String parts =
          slurm.run(
              ("sbatch --parsable --chdir=/ --output=/dev/null -wcn001 --wrap=false : -wcn002")
                  .split(" "));
      ids.put("first part", parts + "+0");
      ids.put("second part", parts + "+1");
      eventually(
          () -> slurm.run("squeue", "--steps", "-h", "-j", again), steps -> !steps.isEmpty());
      eventually(
          () -> stored("rest", "again"),
          runs -> runs.stream().anyMatch(run -> run.state() == JobState.RUNNING));
      slurm.run("scontrol", "requeue", again);
      eventually(() -> slurm.run("squeue", "-h", "-o%T", "-j", again), "PENDING"::equals);
      slurm.run("scontrol", "update", "JobId=" + again, "StartTime=now");

      Map.of("again", 2, "first part", 1, "second part", 1).forEach(this::isHookedAndPolled);
    }
  }

  /** Only one of the two clusters hears the hooks. */
  private void isHookedAndPolled(String name, int runs) {
    await()
        .atMost(Duration.ofSeconds(90))
        .untilAsserted(
            () ->
                assertThat(stored("commands", name))
                    .as(name)
                    .hasSize(runs)
                    .allMatch(run -> run.attributes().containsKey("jobverdict.epilog"))
                    .usingRecursiveFieldByFieldElementComparatorOnFields(
                        "id", "state", "submit", "start", "end", "elapsedSeconds")
                    .isEqualTo(stored("rest", name)));
  }

  @Test
  void aResumedJobIsKnownToHaveBeenSuspended() {
    String id = slurm.submit("sleep 300", "-w", "cn001");
    ids.put("resumed", id);
    eventually(() -> slurm.run("squeue", "--steps", "-h", "-j", id), steps -> !steps.isEmpty());
    slurm.run("scontrol", "suspend", id);
    eventually(
        () -> slurm.run("sacct", "-nXoSuspended", "-j", id), time -> time.matches(".*[1-9].*"));
    slurm.run("scontrol", "resume", id);
    for (String cluster : CLUSTERS) {
      eventually(
          () -> get(cluster, "resumed", "/window").json().path("doubt").asString(""),
          doubt -> doubt.contains("was suspended"));
    }
    slurm.run("scancel", id);
  }

  @Test
  void aFinishedJobIsJudgedByAccountingNotBySamples() {
    reaches("commands", "busy", "COMPLETED", "efficient");
    reaches("rest", "busy", "COMPLETED", "efficient");
    await()
        .atMost(Duration.ofSeconds(90))
        .untilAsserted(
            () ->
                assertThat(job("commands", "busy").at("/usage/cpuPercent").asDouble())
                    .isCloseTo(
                        job("rest", "busy").at("/usage/cpuPercent").asDouble(), within(0.11)));
  }

  @Test
  void aBrokenClusterShowsInTheStatusAndStopsNoOther() {
    List<SourceStatus> all =
        eventually(
            () -> server.bean(SourceStatuses.class).all().block(),
            now ->
                now.stream()
                    .allMatch(
                        each ->
                            each.state()
                                .equals(each.cluster().equals("broken") ? "failing" : "ok")));
    assertThat(all).filteredOn(each -> each.source().equals("slurm-jobs")).hasSize(4);
    assertThat(all)
        .filteredOn(each -> each.error() != null)
        .isNotEmpty()
        .allSatisfy(
            each ->
                assertThat(each.error()).contains("renew jobverdict.clusters.broken.slurm.token"));
  }

  @Test
  void doctorFindsBothWaysInOrderAndSaysWhatToFixInTheThird() {
    MockEnvironment configuration = new MockEnvironment();
    settings.forEach(configuration::setProperty);
    configuration.setProperty("jobverdict.clusters.commands.slurm.core-numbering", "unknown");
    List<Finding> findings = new SlurmCheck().run(configuration);
    assertThat(findings)
        .allSatisfy(
            each ->
                assertThat(each.ok()).as("%s", each).isEqualTo(!each.cluster().equals("broken")));
    assertThat(findings).filteredOn(each -> each.detail().equals("Slurm has 4 nodes")).hasSize(3);
    assertThat(findings)
        .filteredOn(each -> !each.ok())
        .hasSize(2)
        .allSatisfy(each -> assertThat(each.fix()).contains("scontrol token"));

    configuration.setProperty("jobverdict.clusters.commands.slurm.core-numbering", "threads-last");
    assertThat(new SlurmCheck().run(configuration))
        .extracting(Finding::detail)
        .contains("Slurm does not bind jobs to their cores");
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void manyJobsArePlacedFromOneList(String cluster) {
    SlurmClient client = server.bean(SlurmClusters.class).client(cluster).orElseThrow();
    Set<String> many = new HashSet<>(ids.values());
    many.addAll(List.of("999998", "999999"));
    assertThat(many).hasSizeGreaterThan(Answers.ASKED_SINGLY);
    Set<String> few = Set.of(ids.get("busy"), "999999");
    assertThat(client.placements(few, client.sizes())).containsOnlyKeys(ids.get("busy"));
    assertThat(client.placements(many, client.sizes()))
        .containsAllEntriesOf(client.placements(few, client.sizes()));
  }

  private Map<String, String> settings() throws IOException {
    // Like ssh, it joins its arguments and gives them to a shell.
    Path ssh =
        Files.writeString(
            folder.resolve("ssh"), "echo 'Welcome to the cluster'; exec sh -c \"$*\"\n");
    Path token =
        Files.writeString(folder.resolve("token"), "SLURM_JWT=" + slurm.restToken() + "\n");
    Map<String, String> all = new HashMap<>();
    all.put("server.port", "0");
    all.put("spring.lifecycle.timeout-per-shutdown-phase", "2s");
    all.put("jobverdict.database-url", "");
    all.put("jobverdict.data-dir", folder.resolve("data").toString());
    all.put("jobverdict.admin-token", "test-admin-token");
    all.put("jobverdict.evaluations.running-interval", "2s");
    all.put(key("commands", "prefix"), "sh " + ssh + " " + slurm.prefix() + " TZ=Asia/Kolkata");
    all.put(key("commands", "sstat-prefix"), "/usr/bin/nice -n 0");
    all.put(key("commands", "core-numbering"), "threads-last");
    all.put(key("rest", "url"), slurm.restUrl());
    all.put(key("rest", "user"), slurm.user());
    all.put(key("rest", "token-file"), token.toString());
    all.put(key("broken", "url"), slurm.restUrl());
    all.put(key("broken", "user"), slurm.user());
    all.put(key("broken", "token"), "expired");
    all.put("jobverdict.clusters.rest.timezone", "America/Denver");
    for (String cluster : CLUSTERS) {
      List.of("interval", "cpu-interval", "slice-pause")
          .forEach(name -> all.put(key(cluster, name), "1s"));
      all.put(key(cluster, "node-interval"), "3s");
      all.put(key(cluster, "queue-interval"), "3s");
      // Shorter than the downtime, so that the first poll afterwards cannot cover it.
      all.put(key(cluster, "overlap"), "8s");
      all.put(key(cluster, "backfill"), "0");
    }
    return all;
  }

  private static String key(String cluster, String name) {
    return SlurmSettings.section(cluster) + "." + name;
  }

  private void start() {
    server = Server.start(settings);
    api = new Api(server.url(), "test-admin-token");
  }

  private void reaches(String cluster, String name, String state, String result) {
    await()
        .atMost(Duration.ofSeconds(90))
        .untilAsserted(
            () -> {
              JsonNode job = job(cluster, name);
              assertThat(List.of(job.path("state").asString(""), result(job)))
                  .as("%s: %s", name, job)
                  .containsExactly(state, result);
            });
  }

  private boolean judged(JsonNode job) {
    return !job.path("outcome").asString("unknown").equals("unknown");
  }

  /** The conclusion of an inefficient job, and else the outcome. */
  private static String result(JsonNode job) {
    String outcome = job.path("outcome").asString("");
    return outcome.equals("inefficient") ? job.path("conclusion").asString() : outcome;
  }

  private JsonNode job(String cluster, String name) {
    return get(cluster, name, "").json();
  }

  private Api.Answer get(String cluster, String name, String rest) {
    return api.get("/clusters/" + cluster + "/jobs/" + ids.get(name) + rest);
  }

  private List<JobRecord> stored(String cluster, String name) {
    return server
        .bean(StoredRuns.class)
        .withIds(cluster, List.of(ids.get(name)))
        .map(StoredRun::job)
        .collectSortedList(
            Comparator.comparing(
                JobRecord::submit, Comparator.nullsLast(Comparator.naturalOrder())))
        .block();
  }
}
