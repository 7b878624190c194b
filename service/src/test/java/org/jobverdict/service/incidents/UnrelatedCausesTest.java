package org.jobverdict.service.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.suggestions.Site.event;
import static org.jobverdict.service.suggestions.Site.job;

import java.time.Duration;
import java.time.Instant;
import org.jobverdict.service.suggestions.Site;
import org.junit.jupiter.api.Test;

class UnrelatedCausesTest {
  private static final Instant TEN = Instant.parse("2025-03-02T10:00:00Z");
  private static final Duration HOUR = Duration.ofHours(1);

  @Test
  void aDrainThatEndsWithItsLastJobExcusesNothing() {
    Site site = new Site("drained");
    site.snapshot(TEN, "cn1 batch draining", "cn2 batch draining", "cn3 batch allocated");
    site.snapshot(TEN.plusSeconds(3300), "cn[1-3] batch draining");
    site.snapshot(TEN.plus(HOUR), "cn1 batch drained", "cn2 batch drained*", "cn3 batch drained");
    for (int i = 1; i <= 3; i++) {
      site.jobs(job(i, "u1", "FAILED", TEN.plusSeconds(3500), 3000, 0.01, "cn" + i));
    }

    assertThat(site.settled().api().ids(site.path("/jobs?outcome=excused")))
        .containsExactlyInAnyOrder("2", "3");
  }

  @Test
  void neitherALoginNodeNorACourseIsWhyNodesStopResponding() {
    Site site = new Site("unrelated");
    site.events(
        event("cn1", TEN, HOUR, "DOWN", "Not responding")
            + event("cn2", TEN, HOUR.multipliedBy(2), "DRAIN", "Kept for the course"));
    site.incident("login-node-trouble", TEN, null, "");
    site.incident("education", TEN, null, "cn[1-2]");

    assertThat(site.get("/availability").get("reasons").valueStream())
        .map(each -> each.get("reason").asString() + " " + each.get("unavailableSeconds"))
        .containsExactly("education 7200", "Not responding 3600");
  }
}
