package org.jobverdict.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The service has one place, so whoever keeps it keeps everyone else out. */
class StalledClientsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String LIST = "GET /api/v1/clusters/c/jobs?format=ndjson";

  private static TestService service;
  private static Api api;

  @BeforeAll
  static void start() {
    service = TestService.start("jobverdict.max-requests=1", "jobverdict.client-timeout=1s");
    api = Api.admin(service);
    // Their verdicts are more than the buffers of a socket hold.
    api.store(
        "c",
        "JobID|User|State|Elapsed|NCPUS|TotalCPU\n"
            + IntStream.rangeClosed(1, 4000)
                .mapToObj(id -> id + "|u|COMPLETED|10:00:00|10|01:00:00\n")
                .collect(Collectors.joining()));
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @BeforeEach
  void awaitThePlace() {
    await().atMost(PATIENCE).untilAsserted(() -> api.get("/clusters").is(200));
  }

  private static Socket send(String request, String rest) throws IOException {
    URI url = URI.create(service.url());
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout((int) PATIENCE.toMillis());
    socket.connect(new InetSocketAddress(url.getHost(), url.getPort()));
    String head = request + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + api.token();
    socket.getOutputStream().write((head + "\r\n" + rest).getBytes(UTF_8));
    return socket;
  }

  /** The place of the request before is given back a moment after its answer. */
  private static Socket admitted(String request, String rest, String status) {
    return await()
        .atMost(PATIENCE)
        .until(
            () -> send(request, rest),
            socket -> {
              try {
                return new String(socket.getInputStream().readNBytes(12), UTF_8).endsWith(status);
              } catch (IOException e) {
                return false;
              }
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {LIST, "GET /api/v1/clusters/c/verdicts"})
  void aClientThatStopsReadingLosesItsPlace(String request) throws IOException {
    Socket deaf = admitted(request, "Last-Event-ID: 0\r\n\r\n", "200");
    try (deaf) {
      awaitThePlace();

      assertThat(new String(deaf.getInputStream().readAllBytes(), UTF_8))
          .doesNotEndWith("0\r\n\r\n");
    }
  }

  @Test
  void aClientThatStopsWithinAJsonBodyGets408() throws IOException {
    String rest = "Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{";
    admitted("POST /api/v1/tokens", rest, "408").close();
  }

  @Test
  void aStreamWithNothingToSayStaysOpen() throws IOException {
    Socket listening = admitted("GET /api/v1/clusters/c/verdicts", "\r\n", "200");
    try (listening) {
      await().during(Duration.ofSeconds(3)).untilAsserted(() -> api.get("/clusters").is(429));
    }
  }
}
