package org.jobverdict.service.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatusTest {
  private static final Instant NOW = Instant.parse("2026-03-02T12:00:00Z");
  private static final Instant EARLIER = NOW.minusSeconds(3600);

  private final TestService service = TestService.shared();
  private final Api api = Api.admin(service);

  private JsonNode shown() {
    return api.get("/sources?cluster=status").is(200).json().at("/items/0");
  }

  @Test
  void aFailureKeepsTheLastSuccessAndASuccessClearsIt() {
    SourceStatuses statuses = service.bean(SourceStatuses.class);
    statuses.succeeded("status", "feed", Instant.now().minusSeconds(600)).block();
    statuses.failed("status", "feed", "It said\n\0no.").block();
    JsonNode failing = shown();
    // Older data does not set the lag back.
    statuses.succeeded("status", "feed", NOW).block();

    assertThat(failing.get("state").asString()).isEqualTo("failing");
    assertThat(failing.get("error").asString()).isEqualTo("It said no.");
    assertThat(failing.get("lastSuccess").isString()).isTrue();
    assertThat(shown().get("state").asString()).isEqualTo("ok");
    assertThat(shown().get("lagSeconds").asLong()).isBetween(600L, 900L);
    Api.eventually(
        () -> Answer.toAdmin(service, "GET /actuator/prometheus", null).body(),
        text -> text.contains("jobverdict_source_up{cluster=\"status\",source=\"feed\"} 1"));

    api.json("DELETE", "/clusters/status/sources/feed", "").is(204);
    api.json("DELETE", "/clusters/status/sources/feed", "").is(404);
    assertThat(shown().isMissingNode()).isTrue();
  }

  @Test
  void onlyASourceThatShouldGoOnFallsSilent() {
    assertThat(state(new Heard("a", "slurm", EARLIER, EARLIER, null, null))).isEqualTo("silent");
    assertThat(state(Heard.nothing("a", "slurm"))).isEqualTo("silent");
    assertThat(state(new Heard("a", "slurm", NOW, EARLIER, null, null))).isEqualTo("ok");
    assertThat(state(new Heard("a", "hooks", EARLIER, null, null, null))).isEqualTo("ok");
    assertThat(state(new Heard("a", "prometheus", EARLIER, EARLIER, null, null))).isEqualTo("ok");
    assertThat(state(Heard.nothing("a", "prometheus"))).isEqualTo("waiting");
  }

  private static String state(Heard heard) {
    return heard.status(NOW, EARLIER, Duration.ofMinutes(15)).state();
  }
}
