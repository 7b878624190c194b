package org.jobverdict.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import org.jobverdict.service.Answer;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpMethod;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.web.util.UriUtils;

class ProblemsTest {
  private final TestService service = TestService.shared();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"name": "a", "rol": "portal"}                | Did you mean "role"?
          {"name": "a", "role": "root"}                 | must be admin, support, portal
          {"name": "a", "role": 0}                      | "role"
          {"name": "a"}                                 | must be admin, support, portal
          {"role": "portal"}                            | "name" must have 1 to 200
          {"name": "a\\u0000", "role": "portal"}        | no control characters
          {"name": "a\\ud800", "role": "portal"}        | no control characters
          {"name": ["a"], "role": "portal"}             | "name" in the body
          {"name": "a", "role": "user"}                 | "user" must have
          {"name": "a", "role": "user", "user": ""}     | "user" must have
          {"name": "a", "role": "portal", "user": "u"}  | not bound to one user
          {"name": "a", "role": "user", "role": "admin"}| repeats a key
          {"name": "a", "role": "portal"} {}            | single JSON value
          {"name": "a"                                  | not valid JSON
          []                                            | single JSON value
          null                                          | needs a JSON body
          ''                                            | needs a JSON body
          """)
  void aWrongBodyIsToldWhatIsWrong(String body, String words) {
    Answer.toAdmin(service, "POST /api/v1/tokens", body).isProblem(400, words);
  }

  @Test
  void aBodyHasALimitOfSizeAndDepth() {
    Answer.toAdmin(service, "POST /api/v1/tokens", "{\"name\":\"" + "a".repeat(1 << 20) + "\"}")
        .isProblem(413, "1 MiB");
    Answer.toAdmin(service, "POST /api/v1/tokens", "{\"deep\":" + "[".repeat(100_000))
        .isProblem(400, "32 levels");
  }

  @Test
  void unknownRoutesMethodsAndTypesGetProblemDocuments() {
    Answer.toAdmin(service, "GET /api/v1/nothing", null).isProblem(404, "no such route");
    Answer.toAdmin(service, "GET /webjars/swagger-ui/index.html", null)
        .isProblem(404, "no such route");
    Answer wrongMethod =
        Answer.toAdmin(service, "PATCH /api/v1/tokens", "{}")
            .isProblem(405, "GET or POST, not PATCH");
    assertThat(wrongMethod.headers().getAllow())
        .containsExactlyInAnyOrder(HttpMethod.GET, HttpMethod.POST);
    for (String type :
        List.of(
            "application/x-www-form-urlencoded",
            "text/plain",
            "nonsense",
            "*/*",
            "application/json;charset=x")) {
      Answer.toAdmin(service, "POST /api/v1/tokens", "{}", "Content-Type", type)
          .isProblem(415, "application/json");
    }
    for (String type : List.of("image/png", "nonsense")) {
      Answer.toAdmin(service, "GET /api/v1/me", null, "Accept", type).isProblem(406, "Accept");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /api/v1/clusters/a%00/accounts/b/leaders",
        "GET /api/v1/me?x=%00",
        "GET /api/v1/me?%00",
        "GET /api/v1//me",
        "GET /swagger-ui/../api/v1/tokens",
        "GET /api/v1/me;x",
        "BREW /api/v1/me"
      })
  void aMalformedRequestIsABadRequest(String request) {
    Answer.toAdmin(service, request, null).isProblem(400, "The ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"19_[1-5%2]", "13+1", "19_[1,3-5:2]", "größe", "a b", "a/b"})
  void oddNamesArriveWholeWhenEncodedInAPath(String name) {
    String path = "/api/v1/clusters/odd/accounts/" + UriUtils.encode(name, UTF_8) + "/leaders";
    Answer.toAdmin(service, "PUT " + path, "{\"leaders\":[\"u\"]}").is(200);
    assertThat(
            service
                .bean(DatabaseClient.class)
                .sql("select account from account_leader where cluster = 'odd'")
                .mapValue(String.class)
                .all()
                .collectList()
                .block())
        .contains(name);
  }

  @ParameterizedTest
  @CsvSource({
    "/api/v1/tokens/19_[1-5],404",
    "/api/v1/tokens/a|b,404",
    "/api/v1/tokens/0?x={y},404",
    "/api/v1/tokens/19_[1-5%2],404",
    "/api/v1/tokens/0?x=%,404",
    "/api/v1/tokens/größe,404"
  })
  void anUnencodedAddressStillReachesItsRoute(String target, int status) throws IOException {
    URI url = URI.create(service.url());
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket
          .getOutputStream()
          .write(
              ("DELETE "
                      + target
                      + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer "
                      + service.adminToken()
                      + "\r\n\r\n")
                  .getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + status)
          .contains("application/problem+json", "no token with that id");
    }
  }

  @Test
  void requestsPastTheCapAreToldToComeBack() throws IOException {
    try (TestService small = TestService.start("jobverdict.max-requests=1")) {
      URI url = URI.create(small.url());
      try (Socket slow = new Socket(url.getHost(), url.getPort())) {
        // The interim answer comes once the route waits for the body, which is never sent.
        slow.getOutputStream()
            .write(
                ("POST /api/v1/tokens HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\nExpect: 100-continue\r\nAuthorization: Bearer "
                        + small.adminToken()
                        + "\r\n\r\n")
                    .getBytes(UTF_8));
        assertThat(new String(slow.getInputStream().readNBytes(12), UTF_8))
            .isEqualTo("HTTP/1.1 100");
        Answer.toAdmin(small, "GET /api/v1/me", null).isProblem(429, "Too many requests");
        Answer.to(small, "GET /actuator/health", null, null).is(200);
      }
      await().untilAsserted(() -> Answer.toAdmin(small, "GET /api/v1/me", null).is(200));
    }
  }
}
