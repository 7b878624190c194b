package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.metrics.HeldSeries.cores;
import static org.jobverdict.service.metrics.HeldSeries.series;
import static org.jobverdict.service.metrics.Site.PAST;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.service.Api;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChartsTest {
  @Test
  void chartShowsOnlyTheJobsOwnCoresGpusAndTimeAndKeepsPeaks() {
    Site site = new Site("charts-own");
    Instant before = PAST.minusSeconds(600);
    site.outside.put(site.name, cores("a", before, 4800, second -> 77));
    LongToDoubleFunction own =
        second -> second < 600 || second >= 4200 ? 77 : second == 1810 ? 60 : 10;
    site.outside.put(
        site.name,
        series("a", "cpu", "2", before, 4800, own),
        series("a", "cpu", "3", before, 4800, own),
        series("a", "gpu", "0", before, 4800, second -> 77),
        series("a", "gpu", "1", before, 4800, own),
        series("a", "memory", "", before, 4800, second -> 1e9));
    JobRecord.Builder job = site.finished(1, "a");
    job.cores = 2;
    job.gpus = 1;
    job.allocation = List.of(Site.share("a", List.of(2, 3), List.of("1")));
    site.store(job);

    Map<String, List<String>> parts =
        Map.of(
            "by=node",
            List.of(""),
            "by=core",
            List.of("2", "3"),
            "by=gpu",
            List.of("1"),
            "name=gpu",
            List.of(""));
    parts.forEach(
        (asked, wanted) -> {
          JsonNode lines = site.json("/jobs/1/series?points=12&" + asked).get("items");
          assertThat(lines.valueStream().map(line -> line.path("part").asString("")))
              .as(asked)
              .isEqualTo(wanted);
          for (JsonNode line : lines) {
            assertThat(line.get("seconds").size()).isBetween(10, 12);
            assertThat(line.at("/seconds/0").asLong()).isEqualTo(PAST.getEpochSecond());
            assertThat(line.get("max").valueStream().mapToDouble(JsonNode::asDouble).max())
                .hasValue(60);
            assertThat(line.get("mean").valueStream().map(JsonNode::asDouble))
                .allMatch(mean -> mean >= 10 && mean < 12);
          }
        });
    assertThat(site.json("/jobs/1/series?points=1000").at("/items/0/seconds")).hasSize(360);
    assertThat(site.json("/jobs/1/series?name=memory").get("items")).isEmpty();
    assertThat(
            site.json("/jobs/1/series?by=core&from=2026-03-02T08:30:00Z")
                .at("/items/0/seconds/0")
                .asLong())
        .isEqualTo(PAST.getEpochSecond() + 1800);
  }

  @Test
  void wideJobComesInPagesOfNodes() {
    Site site = new Site("charts-wide");
    for (int node = 1; node <= 70; node++) {
      site.outside.put(site.name, cores("n" + node, PAST, 3600, second -> 50));
    }
    site.store(site.finished(1, "n[1-70]"));

    JsonNode first = site.json("/jobs/1/series?points=2");
    JsonNode second = site.json("/jobs/1/series?points=2&skip=" + first.get("next"));

    assertThat(
            Stream.of(first, second)
                .flatMap(page -> page.get("items").findValuesAsString("node").stream()))
        .isEqualTo(HostList.expand("n[1-70]"));
    assertThat(second.hasNonNull("next")).isFalse();
    assertThat(site.json("/jobs/1/series?node=n7,other").get("items").findValuesAsString("node"))
        .containsExactly("n7");
  }

  @Test
  void failingSourceIsNamedAndTheOtherDrawnAlsoFromIdleShares() {
    Site site = new Site("charts-failing");
    site.outside.fail(site.name);
    site.outside.expire(site.name);
    for (int core = 0; core < 4; core++) {
      site.pushed.put(site.name, series("a", "cpu-idle", "" + core, PAST, 3600, second -> 20));
    }
    site.store(site.finished(1, "a"));

    JsonNode page = site.json("/jobs/1/series?by=core");
    site.outside.mend(site.name);

    assertThat(page.get("failedSources").toString()).isEqualTo("[\"held-outside\"]");
    assertThat(page.get("items").valueStream().map(line -> line.at("/mean/0").asDouble()))
        .containsExactly(80.0, 80.0, 80.0, 80.0);
    assertThat(site.json("/jobs/1/series").get("failedSources")).isEmpty();
  }

  @Test
  void userSeesTheSeriesMetricsAndWindowOfOwnJobsOnly() {
    Site site = new Site("charts-access");
    site.store(
        site.job(1, "a", JobState.RUNNING, PAST, 600),
        site.job(2, "b", JobState.RUNNING, PAST, 600));
    Api owner = site.api.as("user", "u1");

    for (String route : List.of("series", "metrics", "window")) {
      owner.get("/clusters/charts-access/jobs/1/" + route).is(200);
      assertThat(owner.get("/clusters/charts-access/jobs/2/" + route).problem(404))
          .contains("There is no job");
    }
    assertThat(site.get("/jobs/1/series?by=gpu&name=memory").problem(400)).contains("by node");
    assertThat(site.get("/jobs/1/series?points=1001").problem(400)).contains("1 to 1000");
    assertThat(site.get("/jobs/1/series?name=a%22b").problem(400)).contains("name of a series");
  }
}
