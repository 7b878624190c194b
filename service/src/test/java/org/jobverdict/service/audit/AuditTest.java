package org.jobverdict.service.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AuditTest {
  private final Api api = Api.admin(TestService.shared());

  @Test
  void changesAreListedWithoutSecretsAndFailuresAreNot() {
    JsonNode token =
        api.json("POST", "/tokens", "{\"name\": \"audited\", \"role\": \"admin\"}").is(201).json();
    Api other = new Api(api.url(), token.get("token").asString());

    other.json("PUT", "/clusters/audited", "{\"timezone\": \"Europe/Oslo\"}").is(200);
    other
        .json(
            "POST",
            "/logins",
            "{\"name\": \"audited\", \"role\": \"portal\", \"password\": \"a long secret phrase\"}")
        .is(201);
    other.json("DELETE", "/logins/audited", "").is(204);
    other.json("DELETE", "/logins/audited", "").problem(404);
    other.json("PUT", "/clusters/audited/accounts/a/leaders", "{\"leaders\": [\"u1\"]}").is(200);

    List<String> log = api.get("/audit?format=ndjson").lines();
    assertThat(log)
        .map(Api.JSON::readTree)
        .filteredOn(entry -> entry.get("actor").asString().equals("audited"))
        .map(entry -> entry.get("action").asString())
        .containsExactly("leaders.set", "logins.delete", "logins.create", "clusters.set");
    assertThat(log)
        .anyMatch(line -> line.contains("audited as admin"))
        .noneMatch(line -> line.contains(other.token()) || line.contains("secret phrase"));
  }
}
