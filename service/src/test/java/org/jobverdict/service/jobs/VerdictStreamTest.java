package org.jobverdict.service.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;
import tools.jackson.databind.JsonNode;

class VerdictStreamTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Api api = Api.admin(TestService.shared());

  private static Flux<ServerSentEvent<String>> events(Api reader, String cluster, String lastSeen) {
    return WebClient.create(reader.url())
        .get()
        .uri("/api/v1/clusters/" + cluster + "/verdicts")
        .headers(
            headers -> {
              headers.setBearerAuth(reader.token());
              if (lastSeen != null) {
                headers.set("Last-Event-ID", lastSeen);
              }
            })
        .retrieve()
        .bodyToFlux(new ParameterizedTypeReference<ServerSentEvent<String>>() {})
        .filter(event -> event.id() != null);
  }

  private static String describe(ServerSentEvent<String> event) {
    JsonNode verdict = event.data() == null ? null : Api.JSON.readTree(event.data());
    return verdict == null
        ? "open"
        : verdict.get("id").asString() + " " + verdict.get("state").asString();
  }

  private Runnable storing(String cluster, String rows) {
    return () -> CompletableFuture.runAsync(() -> api.store(cluster, "JobID|User|State\n" + rows));
  }

  @Test
  void aUserHearsOfTheirOwnNewAndChangedVerdictsAlone() {
    api.store("live", "JobID|User|State\n1|u1|COMPLETED\n");

    StepVerifier.create(events(api.as("user", "u1"), "live", null).map(VerdictStreamTest::describe))
        .expectNext("open")
        .then(storing("live", "1|u1|COMPLETED\n2|u2|RUNNING\n3|u1|RUNNING\n"))
        .expectNext("3 RUNNING")
        .then(storing("live", "2|u2|FAILED\n3|u1|FAILED\n"))
        .expectNext("3 FAILED")
        .thenCancel()
        .verify(PATIENCE);
  }

  @Test
  void aReaderThatReconnectsMissesNothing() {
    api.store(
        "resumed",
        "JobID|State\n"
            + IntStream.rangeClosed(1, 700)
                .mapToObj(id -> id + "|FAILED\n")
                .collect(Collectors.joining()));
    ServerSentEvent<String> last = events(api, "resumed", "0").skip(250).blockFirst(PATIENCE);
    assertThat(describe(last)).isEqualTo("250 FAILED");

    StepVerifier.create(
            events(api, "resumed", last.id()).skip(1).map(VerdictStreamTest::describe), 1)
        .expectNext("251 FAILED")
        .thenRequest(449)
        .expectNextCount(448)
        .expectNext("700 FAILED")
        .thenCancel()
        .verify(PATIENCE);
  }

  @Test
  void revokingTheTokenEndsTheStream() {
    JsonNode token =
        api.json("POST", "/tokens", "{\"name\": \"brief\", \"role\": \"portal\"}").json();

    StepVerifier.create(events(new Api(api.url(), token.get("token").asString()), "not-yet", null))
        .expectNextCount(1)
        .then(
            () ->
                CompletableFuture.runAsync(
                    () -> api.json("DELETE", "/tokens/" + token.get("id").asString(), "")))
        .expectComplete()
        .verify(PATIENCE);
  }
}
