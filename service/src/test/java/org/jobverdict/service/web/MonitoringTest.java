package org.jobverdict.service.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.test.web.reactive.server.WebTestClient;
import tools.jackson.databind.JsonNode;

class MonitoringTest {
  private final TestService service = TestService.shared();

  private WebTestClient.ResponseSpec open(String path) {
    return service.anonymous().get().uri(path).exchange();
  }

  @Test
  void healthNeedsNoTokenAndTellsNoDetails() {
    open("/actuator/health")
        .expectStatus()
        .isOk()
        .expectBody(String.class)
        .value(body -> assertThat(body).matches("\\{\"status\":\"(UP|DEGRADED)\"}"));
    service.client("outdated").get().uri("/actuator/health").exchange().expectStatus().isOk();
  }

  @Test
  void metricsCountRequestsByRouteAndShowTheDatabase() {
    service.client(Role.PORTAL).get().uri("/api/v1/me").exchange().expectStatus().isOk();
    await()
        .untilAsserted(
            () ->
                service
                    .client(Role.PORTAL)
                    .get()
                    .uri("/actuator/prometheus")
                    .exchange()
                    .expectStatus()
                    .isOk()
                    .expectBody(String.class)
                    .value(
                        text ->
                            assertThat(text)
                                .contains(
                                    "jobverdict_database_up 1.0",
                                    "uri=\"/api/v1/me\"",
                                    "r2dbc_pool_acquired",
                                    "jvm_memory_used_bytes")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/env", "/heapdump", "/configprops", "/metrics", "/health/db"})
  void nothingElseOfTheActuatorIsThere(String path) {
    open("/actuator" + path).expectStatus().isUnauthorized();
    service.client(Role.ADMIN).get().uri("/actuator" + path).exchange().expectStatus().isNotFound();
  }

  @Test
  void theApiDescribesItsRoutesAndRolesToAnyone() {
    JsonNode api =
        open("/v3/api-docs")
            .expectStatus()
            .isOk()
            .expectBody(JsonNode.class)
            .returnResult()
            .getResponseBody();
    assertThat(api.at("/paths/~1api~1v1~1tokens/post/description").asString())
        .isEqualTo("Roles: admin.");
    assertThat(api.at("/paths/~1api~1v1~1me/get").has("parameters")).isFalse();
    assertThat(api.at("/components/schemas/TokenRequest/properties/role").toString())
        .contains("\"ingest\"");
    assertThat(api.at("/components/schemas/ExplanationView/properties").propertyNames())
        .as("generated clients name a class after it")
        .contains("verdict", "rules", "actions");
  }

  @Test
  void theBrowsablePageLoadsWithoutToken() {
    open("/swagger-ui.html").expectHeader().location("/swagger-ui/index.html");
    for (String file : List.of("index.html", "swagger-ui-bundle.js", "swagger-initializer.js")) {
      open("/swagger-ui/" + file).expectStatus().isOk();
    }
    open("/v3/api-docs/swagger-config").expectStatus().isOk();
  }
}
