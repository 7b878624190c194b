package org.jobverdict.service.munge;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.service.Api.eventually;

import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jobverdict.service.Answer;
import org.jobverdict.service.TestService;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.slurm.Sandbox;
import org.jobverdict.service.web.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.http.HttpMethod;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** Against the sandbox's munged. */
class MungeProofTest {
  private static final String TARGET = "/api/v1/clusters/a/jobs?id=13%2B1";
  private static final String FORGED = "MUNGE:" + "A".repeat(120) + ":";

  private final Path socket = Sandbox.shared().mungeSocket();
  private final TestService service = TestService.shared();

  private static MockEnvironment settings(Path socket) {
    return new MockEnvironment()
        .withProperty("jobverdict.munge.enabled", "true")
        .withProperty("jobverdict.munge.socket", socket.toString());
  }

  private MungeProof instance(Path socket) {
    return new MungeProof(
        settings(socket),
        service.bean(DatabaseClient.class),
        service.bean(DatabaseWatch.class),
        Clock.systemUTC());
  }

  private String credential(String payload) {
    Unmunge munge = requireNonNull(Unmunge.configured(settings(socket)));
    return munge.run(payload, "munge").text().strip();
  }

  private static String payload(String request) {
    return "jobverdict " + UUID.randomUUID() + " " + request;
  }

  private static Mono<String> ask(MungeProof proof, String credential) {
    return proof.user(
        credential, MockServerHttpRequest.method(HttpMethod.GET, URI.create(TARGET)).build());
  }

  private void assertRefused(String credential, int status, String words, Path socket) {
    try (MungeProof proof = instance(socket)) {
      assertThatThrownBy(ask(proof, credential)::block)
          .hasMessageContaining(words)
          .isInstanceOfSatisfying(
              Refusal.class, refusal -> assertThat(refusal.status().value()).isEqualTo(status));
    }
  }

  @Test
  void aCredentialNamesItsMakerOnce() {
    String payload = payload("GET " + TARGET);
    String credential = credential(payload);
    try (MungeProof proof = instance(socket)) {
      assertThat(ask(proof, credential).block()).isEqualTo(System.getProperty("user.name"));
    }

    assertRefused(credential, 401, "used before", socket);
    // New to munged, as the first would be to the munged of another instance.
    assertRefused(credential(payload), 401, "used before", socket);
  }

  @Test
  void aCredentialForAnythingElseIsRefused() {
    for (String payload :
        List.of(
            "",
            "for slurm",
            "\n\nUID: root (0)\n\n" + payload("GET " + TARGET),
            payload("POST " + TARGET),
            payload("GET " + TARGET + "0"),
            payload("GET /api/v1/me"))) {
      assertRefused(credential(payload), 401, "not made for this request", socket);
    }
    assertRefused(FORGED, 401, "not valid here", socket);
    assertRefused("--help", 401, "malformed", socket);
  }

  @Test
  void itIsOffUnlessEnabled() {
    String header = "Munge " + credential(payload("GET /api/v1/me"));

    Answer.to(service, "GET /api/v1/me", header, null).isProblem(401, "jobverdict.munge.enabled");
  }

  @Test
  void aMissingDaemonIsTheServicesFault(@TempDir Path dir) {
    assertRefused(FORGED, 503, "cannot be checked", dir.resolve("none"));
    assertThat(new MungeCheck().run(settings(dir.resolve("none"))).get(0).fix()).contains("munged");
    assertThat(new MungeCheck().run(settings(socket)).get(0).ok()).isTrue();
  }

  @Test
  void manyCallersStartFewProcesses(@TempDir Path dir) throws Exception {
    Path stalled = dir.resolve("stalled");
    List<Throwable> refusals = new CopyOnWriteArrayList<>();
    try (ServerSocketChannel daemon = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        MungeProof proof = instance(stalled)) {
      daemon.bind(UnixDomainSocketAddress.of(stalled));
      for (int caller = 0; caller < 200; caller++) {
        ask(proof, FORGED).subscribe(user -> {}, refusals::add);
      }

      eventually(() -> processes(stalled), count -> count > 0);
      assertThat(processes(stalled)).isLessThanOrEqualTo(MungeProof.PROCESSES);
      assertThat(refusals)
          .filteredOn(refusal -> refusal.getMessage().startsWith("Too many"))
          .hasSizeGreaterThan(100);
    }
    eventually(() -> processes(stalled), count -> count == 0);
  }

  private static long processes(Path socket) {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains(socket.toString()))
        .count();
  }
}
