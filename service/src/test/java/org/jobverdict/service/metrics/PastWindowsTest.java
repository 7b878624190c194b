package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.metrics.HeldSeries.cores;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.service.Api;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;

/** How a policy's trial fares with its sources. The one job idled for five hours on four cores. */
class PastWindowsTest {
  private static final long RUN = 5 * 3600;

  private static Site idle(String name) {
    Site site = new Site(name);
    site.outside.put(name, cores("a", Site.PAST, RUN, second -> 0));
    site.store(site.job(1, "a", JobState.COMPLETED, Site.PAST, RUN));
    site.awaitOutcome(1, "inefficient");
    return site;
  }

  private static Api.Answer trial(Site site, String more) {
    return site.api.json(
        "POST",
        "/policies/idle-interactive/trial?cluster=" + site.name + more,
        "{\"conclusions\": [\"no-cpu-use\"]}");
  }

  @Test
  void jobWhoseSeriesHaveExpiredIsEstimated() {
    Site site = idle("past-expired");
    JsonNode replayed = trial(site, "").is(200).json().get("replayed");
    assertThat(replayed.get("savedCoreHours").asDouble()).isEqualTo(12);

    site.outside.expire(site.name);

    assertThat(trial(site, "").is(200).json().get("estimated")).isEqualTo(replayed);
  }

  @Test
  void failingSourceIsNamedAndItsStatusLeftAlone() {
    Site site = idle("past-broken");
    site.awaitRest();
    site.outside.fail(site.name);

    assertThat(trial(site, "").problem(503)).contains("held-outside");
    assertThat(site.error(site.outside)).isEmpty();
    assertThat(trial(site, "&windows=0").is(200).json().at("/total/cancelled").asInt()).isOne();
  }

  @Test
  void thirdTrialAtOnceIsRefused() {
    Site site = idle("past-busy");
    site.awaitRest();
    long asked = site.outside.questions(site.name);
    Sinks.Empty<Void> gate = site.outside.delay(site.name);
    List<CompletableFuture<Api.Answer>> running =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> trial(site, ""), task -> new Thread(task).start()))
            .limit(2)
            .toList();
    Api.eventually(() -> site.outside.questions(site.name), now -> now >= asked + 2);

    Api.Answer third = trial(site, "&windows=0");
    gate.tryEmitEmpty().orThrow();

    assertThat(third.problem(429)).contains("2 trials");
    running.forEach(each -> each.join().is(200));
    trial(site, "").is(200);
  }
}
