package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real JVMs and real PostgreSQL servers, started, killed and frozen. */
class ServeTest {
  private static final String IMPORTS = "/api/v1/clusters/c/imports";
  private static final String JOBS = "/api/v1/clusters/c/jobs?format=ndjson";
  private static final String PUSHED = "/api/v1/clusters/pushed";
  private static final String ON_THAT_CPU =
      """
      {"id": "1", "user": "u", "state": "COMPLETED", "start": 1740823200, "elapsedSeconds": 1800, "cores": 1, "gpus": 0, \
      "allocation": [{"node": "n1", "coreIds": [0]}]}
      """;
  private static final int BATCH = 500;

  @TempDir Path dir;

  private static String jobs(int first, int count) {
    return Run.HEADER
        + IntStream.range(first, first + count)
            .mapToObj(id -> Run.row(id, "u" + id % 7, id % 100))
            .collect(Collectors.joining());
  }

  private static String idleCpu() {
    return IntStream.rangeClosed(0, 30)
        .mapToObj(
            i -> "cpu,cpu=cpu0,host=n1 usage_idle=100,usage_iowait=0 " + (1740823200 + 60 * i))
        .collect(Collectors.joining("\n"));
  }

  private static JsonNode json(HttpResponse<String> answer, int status) {
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    return JsonMapper.shared().readTree(answer.body());
  }

  private static List<Integer> storedIds(ServeProcess service) throws Exception {
    HttpResponse<String> answer = service.get(JOBS);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    return answer
        .body()
        .lines()
        .map(line -> Integer.valueOf(JsonMapper.shared().readTree(line).get("id").asString()))
        .toList();
  }

  private static void eventually(org.awaitility.core.ThrowingRunnable check) {
    await().atMost(ServeProcess.PATIENCE).untilAsserted(check);
  }

  private static void assertRefused(ServeProcess process, String words) throws Exception {
    try (process) {
      assertThat(process.exitStatus()).as(process.err()).isEqualTo(2);
      assertThat(process.out()).isEmpty();
      assertThat(process.err())
          .hasLineCount(1)
          .contains(words)
          .doesNotContain("hunter2", "Exception");
    }
  }

  @Test
  void afterAKillAllThatWasAcknowledgedIsThereOnceAndEvaluationsGoOn() throws Exception {
    Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    AtomicInteger next = new AtomicInteger(1);
    ExecutorService clients = Executors.newCachedThreadPool();
    try (ServeProcess first = ServeProcess.start(dir, Map.of())) {
      first.url();
      Callable<Void> client =
          () -> {
            while (true) {
              int from = next.getAndAdd(BATCH);
              json(first.post(IMPORTS, jobs(from, BATCH)), 200);
              IntStream.range(from, from + BATCH).forEach(acknowledged::add);
            }
          };
      List<Future<Void>> importers =
          Stream.generate(() -> clients.submit(client)).limit(3).toList();
      eventually(() -> assertThat(acknowledged.size()).isGreaterThan(8 * BATCH));
      // They take turns, so the last is far from done when the first has begun.
      List<String> evaluations = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        evaluations.add(
            "/api/v1/evaluations/"
                + json(first.post("/api/v1/evaluations", ""), 202).get("id").asString());
      }
      eventually(
          () ->
              assertThat(json(first.get(evaluations.get(0)), 200).get("done").asInt())
                  .isPositive());
      assertThat(json(first.get(evaluations.get(3)), 200).get("state").asString())
          .isEqualTo("running");
      ProcessHandle orphan = first.database().get(0);
      assertThat(first.post("/write?db=pushed&precision=s", idleCpu()).statusCode()).isEqualTo(204);

      first.kill();

      for (Future<Void> importer : importers) {
        assertThatThrownBy(importer::get).hasCauseInstanceOf(IOException.class);
      }
      assertThat(ServeProcess.runs(orphan)).isTrue();
      try (ServeProcess second = ServeProcess.start(dir, Map.of())) {
        List<Integer> stored = storedIds(second);
        assertThat(new HashSet<>(stored))
            .hasSameSizeAs(stored)
            .matches(ids -> ids.containsAll(acknowledged));
        assertThat(ServeProcess.runs(orphan)).isFalse();
        for (String evaluation : evaluations) {
          eventually(
              () ->
                  assertThat(json(second.get(evaluation), 200).get("state").asString())
                      .isEqualTo("done"));
          assertThat(json(second.get(evaluation), 200).get("done").asInt())
              .isBetween(8 * BATCH, stored.size());
        }
        json(second.post(PUSHED + "/imports", ON_THAT_CPU), 200);
        eventually(
            () ->
                assertThat(json(second.get(PUSHED + "/jobs/1"), 200).path("conclusion").asString())
                    .isEqualTo("no-cpu-use"));
      }
    } finally {
      clients.shutdownNow();
    }
  }

  @Test
  void aKilledOrFrozenDatabaseGives503UntilItIsBack() throws Exception {
    try (ServeProcess service = ServeProcess.start(dir, Map.of())) {
      json(service.post(IMPORTS, jobs(1, 10)), 200);

      service.signalDatabase("KILL");
      assertAway(service.post(IMPORTS, jobs(11, 10)));
      eventually(() -> json(service.post(IMPORTS, jobs(11, 10)), 200));
      eventually(() -> json(service.get("/actuator/health"), 200));

      service.signalDatabase("STOP");
      try {
        assertAway(service.post(IMPORTS, jobs(21, 10)));
        assertAway(service.get(JOBS));
        assertThat(json(service.get("/actuator/health"), 503).get("status").asString())
            .isEqualTo("DOWN");
        assertThat(service.get("/actuator/prometheus").body()).contains("jobverdict_database_up 0");
      } finally {
        service.signalDatabase("CONT");
      }
      eventually(() -> json(service.get("/actuator/health"), 200));
      json(service.post(IMPORTS, jobs(21, 10)), 200);

      assertThat(storedIds(service)).hasSize(30);
      assertThat(service.err().lines()).as(service.err()).hasSizeBetween(3, 10);
    }
  }

  private static void assertAway(HttpResponse<String> answer) {
    assertThat(json(answer, 503).get("detail").asString()).contains("database");
    assertThat(answer.headers().firstValue("Retry-After")).isPresent();
  }

  @Test
  void aSecondInstanceIsRefusedTheDirectoryAndThePortButMayShareTheDatabase() throws Exception {
    try (ServeProcess first = ServeProcess.start(dir, Map.of())) {
      json(first.post(IMPORTS, jobs(1, 10)), 200);
      ProcessHandle server = first.database().get(0);
      Path folder = dir.resolve("jobverdict/embedded-postgres");
      Map<String, String> external =
          Map.of(
              "JOBVERDICT_DATABASE_URL",
              "postgresql://jobverdict:%s@127.0.0.1:%s/postgres"
                  .formatted(
                      Files.readString(folder.resolve("password")).strip(),
                      Files.readAllLines(folder.resolve("data/postmaster.pid")).get(3)));

      assertRefused(ServeProcess.start(dir, Map.of()), "Another jobverdict is using");
      assertRefused(
          ServeProcess.start(dir, external, "--port", URI.create(first.url()).getPort()),
          "is in use");
      try (ServeProcess second = ServeProcess.start(dir, external)) {
        json(second.post(IMPORTS, jobs(11, 10)), 200);
        assertThat(second.database()).isEmpty();
      }

      assertThat(storedIds(first)).hasSize(20);
      assertThat(first.database()).contains(server);
      assertThat(first.err()).isEmpty();
    }
  }

  @Test
  void aWrongUrlOrFlagGetsOneSentence() throws Exception {
    assertRefused(
        ServeProcess.start(dir, Map.of("JOBVERDICT_DATABASE_URL", "postgresql://u:hunter2")),
        "must look like");
    assertThat(Run.of("serve", "--port=65536").err()).contains("from 0 to 65535");
    assertThat(Run.of("serve", "--address=").err()).contains("cannot be empty");
  }

  @Test
  void anOrdinaryUserGetsCredentialsOnceAndACleanStop() throws Exception {
    boolean root = new com.sun.security.auth.module.UnixSystem().getUid() == 0;
    assumeTrue(
        !root
            || Files.isExecutable(Path.of("/usr/bin/setpriv"))
            || "true".equals(System.getenv("CI")),
        "setpriv is not installed");
    List<String> prefix =
        root ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of();
    List<Path> classPath =
        root ? readableByAll(ServeProcess.classPath()) : ServeProcess.classPath();
    Path locked = Files.createDirectory(dir.resolve("locked"));
    Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r-xr-xr-x"));
    Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwxrwxrwx"));
    Map<String, String> noToken = Map.of("JOBVERDICT_ADMIN_TOKEN", "");

    assertRefused(
        new ServeProcess(dir, prefix, classPath, noToken, "--data-dir", locked),
        "permission denied");

    try (ServeProcess service =
        new ServeProcess(dir, prefix, classPath, noToken, "--data-dir", "my data")) {
      assertThat(service.url()).startsWith("http://127.0.0.1:");
      Matcher token = Pattern.compile("Admin token: +(\\S+)").matcher(service.out());
      assertThat(token.find()).isTrue();
      json(service.send("POST", IMPORTS, jobs(1, 10), token.group(1)), 200);
      List<ProcessHandle> database = service.database();

      service.stop();

      assertThat(database).isNotEmpty().noneMatch(ServeProcess::runs);
      assertThat(service.err()).isEmpty();
      assertThat(dir.resolve("my data/embedded-postgres/postgres.log"))
          .content()
          .endsWith("database system is shut down\n");
      assertThat(
              PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve("my data"))))
          .isEqualTo("rwx------");
    }
  }

  /** Root's Maven repository is closed to other users. */
  private List<Path> readableByAll(List<Path> classPath) throws IOException {
    List<Path> copies = new ArrayList<>();
    for (Path entry : classPath) {
      Path copy = dir.resolve(copies.size() + "-" + entry.getFileName());
      try (Stream<Path> files = Files.walk(entry)) {
        for (Path file : files.toList()) {
          Files.setPosixFilePermissions(
              Files.copy(file, copy.resolve(entry.relativize(file))),
              PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
      copies.add(copy);
    }
    return copies;
  }
}
