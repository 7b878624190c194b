package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.jobverdict.cli.ServeCalls.IMPORTS;
import static org.jobverdict.cli.ServeCalls.JOBS;
import static org.jobverdict.cli.ServeCalls.jobs;
import static org.jobverdict.cli.ServeCalls.json;
import static org.jobverdict.cli.ServeCalls.storedIds;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs and real PostgreSQL servers, killed and frozen. */
class ServeFaultsTest {
  private static final String PUSHED = "/api/v1/clusters/pushed";
  private static final String ON_THAT_CPU =
      """
      {"id": "1", "user": "u", "state": "COMPLETED", "start": 1740823200, "elapsedSeconds": 1800, "cores": 1, "gpus": 0, \
      "allocation": [{"node": "n1", "coreIds": [0]}]}
      """;
  private static final int BATCH = 500;

  @TempDir Path dir;

  private static String idleCpu() {
    return IntStream.rangeClosed(0, 30)
        .mapToObj(
            i -> "cpu,cpu=cpu0,host=n1 usage_idle=100,usage_iowait=0 " + (1740823200 + 60 * i))
        .collect(Collectors.joining("\n"));
  }

  private static void eventually(org.awaitility.core.ThrowingRunnable check) {
    await().atMost(ServeProcess.PATIENCE).untilAsserted(check);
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
}
