package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.ServeCalls.IMPORTS;
import static org.jobverdict.cli.ServeCalls.jobs;
import static org.jobverdict.cli.ServeCalls.json;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of docs/limits.md, tried on a real service with a heap of 256 MiB. */
class LimitsTest {
  /** The launcher's collector. Running out of memory ends the service, so it cannot pass unseen. */
  private static final Map<String, String> SMALL_HEAP =
      Map.of("_JAVA_OPTIONS", "-Xmx256m -XX:-UseSerialGC -XX:+UseG1GC -XX:+ExitOnOutOfMemoryError");

  private static final int SCRIPTS = 2000;
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir static Path dir;
  private static ServeProcess service;
  private static int clusters;

  @BeforeEach
  void start() throws Exception {
    if (service == null) {
      service = ServeProcess.start(dir, SMALL_HEAP);
      json(service.post(IMPORTS, jobs(1, 1)), 200);
      service.database();
    }
  }

  /** One that died is replaced, so that the other attempts still tell something. */
  @AfterEach
  void theServiceLivesOn() throws Exception {
    try {
      json(service.get("/api/v1/clusters/c/jobs/1"), 200);
    } catch (IOException e) {
      String said = service.out() + service.err();
      stop();
      throw new AssertionError("The service died: " + said, e);
    }
  }

  @AfterAll
  static void stop() throws Exception {
    if (service != null) {
      service.close();
      service = null;
    }
  }

  static Stream<Attempt> attempts() {
    return Stream.of(
            JobFileAttempts.PAST,
            JobFileAttempts.COSTLY,
            MonitoringAttempts.PAST,
            MonitoringAttempts.COSTLY,
            AdminAttempts.RULES,
            AdminAttempts.REQUESTS)
        .flatMap(List::stream);
  }

  static Stream<Attempt> crowds() {
    return Stream.of(JobFileAttempts.CROWDS, MonitoringAttempts.CROWDS).flatMap(List::stream);
  }

  @ParameterizedTest
  @MethodSource("attempts")
  void isAnsweredInWords(Attempt attempt) throws Exception {
    HttpResponse<String> answer = HTTP.send(request(attempt), HttpResponse.BodyHandlers.ofString());

    check(attempt, answer);
  }

  @ParameterizedTest
  @MethodSource("crowds")
  void eightAtOnceAreAnsweredOrAskedToWait(Attempt attempt) throws Exception {
    HttpRequest request = request(attempt);

    List<CompletableFuture<HttpResponse<String>>> answers =
        Stream.generate(() -> HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
            .limit(8)
            .toList();

    for (CompletableFuture<HttpResponse<String>> answer : answers) {
      if (answer.get().headers().firstValue("Retry-After").isEmpty()) {
        check(attempt, answer.get());
      }
    }
  }

  @Test
  void storedScriptsThatWouldFillTheHeapAreReadInParts() throws Exception {
    String cluster = "/api/v1/clusters/scripts";
    String script = ", \"script\": \"" + "x".repeat(60_000) + "\"";
    for (int first = 0; first < SCRIPTS; first += 200) {
      json(service.post(cluster + "/imports", running(first, 200, script)), 200);
    }

    json(service.post(cluster + "/imports", running(0, SCRIPTS, ", \"cores\": 2")), 200);

    assertThat(
            json(service.post("/api/v1/rule-sets/active/backtest?cluster=scripts", ""), 200)
                .get("jobs")
                .asInt())
        .isEqualTo(SCRIPTS);
    assertThat(service.get(cluster + "/jobs?format=ndjson").body().lines())
        .hasSize(SCRIPTS)
        .allMatch(verdict -> verdict.contains("\"cores\":2"));
  }

  private static String running(int first, int count, String more) {
    return IntStream.range(first, first + count)
        .mapToObj(
            id ->
                "{\"id\": \"%d\", \"state\": \"RUNNING\", \"submit\": 1740823200%s}\n"
                    .formatted(id, more))
        .collect(Collectors.joining());
  }

  private static void check(Attempt attempt, HttpResponse<String> answer) {
    String beginning = answer.body().substring(0, Math.min(2000, answer.body().length()));
    assertThat(answer.statusCode()).as("%s: %s", attempt, beginning).isEqualTo(attempt.status());
    assertThat(beginning).as(attempt.what()).contains(attempt.words());
  }

  private static HttpRequest request(Attempt attempt) throws IOException {
    String[] route = attempt.route().replace("CLUSTER", "c" + ++clusters).split(" ", 2);
    return HttpRequest.newBuilder(URI.create(service.url() + route[1]))
        .timeout(ServeProcess.PATIENCE)
        .header("Authorization", "Bearer " + ServeProcess.TOKEN)
        .header("Content-Type", "application/json")
        .method(route[0], HttpRequest.BodyPublishers.ofByteArray(attempt.body().get()))
        .build();
  }
}
