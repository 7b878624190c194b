package org.jobverdict.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.rules.RuleError;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Answers that the real service never gives, from a stand-in on loopback. */
class RemoteTest {
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aRedirectIsNotFollowed() {
    answer(302, "moved");

    assertRefused(Duration.ofMinutes(1), "redirect");
    assertThat(asked).containsExactly("/api/v1/rule-sets/active");
  }

  @Test
  void aFileOutsideTheFolderIsRefused() {
    answer(200, "{\"version\": \"1\", \"files\": {\"../a.drl\": \"\"}}");

    assertRefused(Duration.ofMinutes(1), "\"../a.drl\"");
  }

  @Test
  void anotherSitesPageIsNoRuleSet() {
    answer(200, "<html>");

    assertRefused(Duration.ofMinutes(1), "Check the address");
  }

  @Test
  void aBodyThatNeverEndsIsGivenUp() {
    server.createContext("/", exchange -> exchange.sendResponseHeaders(200, 0));

    assertRefused(Duration.ofSeconds(1), "did not answer within 1 s");
  }

  private void answer(int status, String body) {
    server.createContext(
        "/",
        exchange -> {
          asked.add(exchange.getRequestURI().getPath());
          exchange.getResponseHeaders().set("Location", "/elsewhere");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
  }

  private void assertRefused(Duration patience, String words) {
    Remote remote = new Remote("http://127.0.0.1:" + server.getAddress().getPort(), "t", patience);

    assertThatThrownBy(new RemoteRules(remote, RuleError::toString)::active)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }
}
