package org.jobverdict.service.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.Answer;
import org.jobverdict.service.TestService;
import org.jobverdict.service.web.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CredentialsTest {
  private static final String PASSWORD = "correct horse: größe";
  private final TestService service = TestService.shared();

  private Answer me(String authorization) {
    return Answer.to(service, "GET /api/v1/me", authorization, null);
  }

  private JsonNode newToken() {
    return Answer.toAdmin(
            service, "POST /api/v1/tokens", "{\"name\":\"t\",\"role\":\"user\",\"user\":\"ann\"}")
        .is(201)
        .json();
  }

  private Answer newLogin(String name, String password) {
    return Answer.toAdmin(
        service,
        "POST /api/v1/logins",
        JsonMapper.shared()
            .writeValueAsString(Map.of("name", name, "role", "support", "password", password)));
  }

  private String dump(String table) {
    return service
        .bean(DatabaseClient.class)
        .sql("select string_agg(t::text, ' ') from " + table + " t")
        .mapValue(String.class)
        .one()
        .block();
  }

  @Test
  void aTokenWorksUntilItIsRevoked() {
    JsonNode made = newToken();
    String bearer = "Bearer " + made.get("token").asString();
    assertThat(me(bearer).is(200).body())
        .isEqualTo("{\"name\":\"t\",\"role\":\"user\",\"user\":\"ann\"}");
    String revoke = "DELETE /api/v1/tokens/" + made.get("id").asString();
    Answer.toAdmin(service, revoke, null).is(204);
    me(bearer).isProblem(401, "revoked");
    Answer.toAdmin(service, revoke, null).isProblem(404, "no token");
  }

  @Test
  void secretsAreNeitherStoredNorListed() {
    String token = newToken().get("token").asString();
    newLogin("stored", PASSWORD).is(201);
    assertThat(dump("token"))
        .contains(Secrets.sha256(token))
        .doesNotContain(token, Secrets.sha256(service.adminToken()));
    assertThat(dump("login")).contains("$2a$10$").doesNotContain(PASSWORD);
    assertThat(Answer.toAdmin(service, "GET /api/v1/tokens", null).body())
        .contains("\"ann\"")
        .doesNotContain(token, Secrets.sha256(token));
    assertThat(Answer.toAdmin(service, "GET /api/v1/logins", null).body())
        .contains("\"stored\"")
        .doesNotContain("$2a$");
  }

  @Test
  void aPasswordWorksUntilItIsReplacedOrItsLoginDeleted() {
    newLogin("life", PASSWORD).is(201);
    newLogin("life", PASSWORD).isProblem(409, "exists");
    assertThat(me(Answer.basic("life", PASSWORD)).is(200).headers().containsHeader("Set-Cookie"))
        .isFalse();
    Answer.toAdmin(
            service, "PUT /api/v1/logins/life/password", "{\"password\":\"second password\"}")
        .is(204);
    me(Answer.basic("life", PASSWORD)).is(401);
    Answer.to(
            service,
            "PUT /api/v1/me/password",
            Answer.basic("life", "second password"),
            "{\"password\":\"third password\"}")
        .is(204);
    me(Answer.basic("life", "third password")).is(200);
    Answer.toAdmin(service, "DELETE /api/v1/logins/life", null).is(204);
    me(Answer.basic("life", "third password")).is(401);
  }

  @Test
  void aTokenCannotSetThePasswordOfItsNamesake() {
    newLogin("t", PASSWORD).is(201);
    Answer.to(
            service,
            "PUT /api/v1/me/password",
            "Bearer " + newToken().get("token").asString(),
            "{\"password\":\"another password\"}")
        .isProblem(409, "no password");
    me(Answer.basic("t", PASSWORD)).is(200);
  }

  @Test
  void passwordsAreWholeAndLongEnough() {
    newLogin("short", "eleven char").isProblem(400, "at least 12");
    newLogin("long", "x".repeat(73)).isProblem(400, "72 bytes");
    newLogin("a:b", PASSWORD).isProblem(400, "colon");
    newLogin("long", "x".repeat(72)).is(201);
    me(Answer.basic("long", "x".repeat(73))).is(401);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Bearer",
        "Bearer wrong",
        "Basic !",
        "Basic YQ==",
        "Basic YQA6Yg==",
        "Basic Og==",
        "Digest x"
      })
  void whateverIsWrongIsChallengedForABearerTokenAlone(String authorization) {
    assertThat(me(authorization).isProblem(401, "wrong").headers().get("WWW-Authenticate"))
        .containsExactly("Bearer");
  }

  @Test
  void guessesSentAtOnceAreThrottledAlikeForRealAndUnknownLogins() {
    newLogin("guessed", PASSWORD).is(201);
    newLogin("bystander", PASSWORD).is(201);
    for (String name : List.of("guessed", "unknown")) {
      List<Integer> statuses =
          Flux.range(0, 12)
              .flatMap(
                  i ->
                      Mono.fromCallable(() -> me(Answer.basic(name, "guess " + i % 2)).status())
                          .subscribeOn(reactor.core.scheduler.Schedulers.boundedElastic()))
              .collectList()
              .block();
      assertThat(statuses).containsOnly(401, 429).filteredOn(status -> status == 401).hasSize(5);
      me(Answer.basic(name, PASSWORD)).isProblem(429, "wrong passwords");
    }
    me(Answer.basic("bystander", PASSWORD)).is(200);
  }

  @Test
  void anAddressThatGuessesTokensIsThrottledButItsValidTokensWork() {
    Tokens tokens = service.bean(Tokens.class);
    for (int i = 0; i < 20; i++) {
      StepVerifier.create(tokens.authenticate("outdated", "proxy")).verifyComplete();
    }
    for (int i = 1; i < 20; i++) {
      StepVerifier.create(tokens.authenticate("guess" + i, "proxy")).verifyComplete();
    }
    StepVerifier.create(tokens.authenticate("one more", "proxy"))
        .verifyErrorMatches(e -> e instanceof Refusal refusal && refusal.status().value() == 429);
    StepVerifier.create(tokens.authenticate("one more", "elsewhere")).verifyComplete();
    assertThat(tokens.authenticate(service.token(Role.PORTAL), "proxy").block().role())
        .isEqualTo(Role.PORTAL);
  }

  @Test
  void aStreamLearnsOfARevokedTokenOrAReplacedPassword() {
    JsonNode made = newToken();
    newLogin("stream", PASSWORD).is(201);
    Credentials credentials = service.bean(Credentials.class);
    Mono<String> token =
        credentials
            .revoked(
                service.bean(Tokens.class).authenticate(made.get("token").asString(), "").block())
            .map(gone -> "token");
    Mono<String> login =
        credentials
            .revoked(service.bean(Logins.class).authenticate("stream", PASSWORD, "").block())
            .map(gone -> "login");
    StepVerifier.create(Flux.merge(login, token))
        .then(
            () ->
                Answer.toAdmin(service, "DELETE /api/v1/tokens/" + made.get("id").asString(), null)
                    .is(204))
        .expectNext("token")
        .then(
            () ->
                Answer.toAdmin(
                        service,
                        "PUT /api/v1/logins/stream/password",
                        "{\"password\":\"second password\"}")
                    .is(204))
        .expectNext("login")
        .expectComplete()
        .verify(Duration.ofMinutes(1));
  }

  @Test
  void aLeaderSeesTheirAccountInItsClusterAlone() {
    String leaders = "/api/v1/clusters/led/accounts/physics/leaders";
    Answer.toAdmin(service, "PUT " + leaders, "{\"leaders\":[\"old\"]}").is(200);
    Answer.toAdmin(service, "PUT " + leaders, "{\"leaders\":[\"lea\",\"bo\",\"lea\"]}").is(200);
    Answer.toAdmin(service, "PUT " + leaders, "{\"leaders\":[null]}").isProblem(400, "leaders");
    assertThat(Answer.toAdmin(service, "GET " + leaders, null).body())
        .isEqualTo("{\"leaders\":[\"bo\",\"lea\"]}");
    assertThat(visibleTo(service.userToken("lea"))).containsExactly(1, 2, 5);
    assertThat(visibleTo(service.userToken("old"))).isEmpty();
    assertThat(visibleTo(service.token(Role.PORTAL))).containsExactly(1, 2, 3, 4, 5, 6);
    Caller lea = service.bean(Tokens.class).authenticate(service.userToken("lea"), "").block();
    assertThat(service.bean(Leaders.class).leads(lea, "led", "physics").block()).isTrue();
    assertThat(service.bean(Leaders.class).leads(lea, "other", "physics").block()).isFalse();
  }

  private List<Integer> visibleTo(String token) {
    Caller caller = service.bean(Tokens.class).authenticate(token, "").block();
    return service
        .bean(DatabaseClient.class)
        .sql(
            """
            select id from (values (1, 'led', 'biology', 'lea'), (2, 'led', 'physics', 'x'),
              (3, 'other', 'physics', 'x'), (4, 'led', 'biology', 'x'), (5, 'led', 'physics', null),
              (6, 'led', null, null)) job (id, cluster, account, user_name) where %s order by id
            """
                .formatted(Visible.always(caller).condition()))
        .bindValues(Visible.always(caller).values())
        .mapValue(Integer.class)
        .all()
        .collectList()
        .block();
  }
}
