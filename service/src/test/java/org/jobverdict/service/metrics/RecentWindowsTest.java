package org.jobverdict.service.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.metrics.HeldSeries.cores;
import static org.jobverdict.service.metrics.HeldSeries.series;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.Api;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;

/** Each job has run for two hours, and is judged on the last one unless a test says otherwise. */
class RecentWindowsTest {
  private static final long RUN = 7200;

  private final Instant start = Site.ago(RUN);

  @Test
  void jobThatHasStoppedWorkingIsIdleInItsWindowThoughNotOverItsRun() {
    Site site = new Site("window-idle");
    site.outside.put(site.name, cores("a", start, RUN, second -> second < RUN - 900 ? 100 : 0));
    site.store(running(site, "a"));
    site.awaitOutcome(1, "efficient");

    JsonNode window = site.json("/jobs/1/window?length=15m");

    assertThat(window.get("fresh").asBoolean()).isTrue();
    assertThat(window.get("whole").asBoolean()).isTrue();
    assertThat(window.get("from").asString()).isEqualTo(start.plusSeconds(RUN - 900).toString());
    assertThat(window.get("measuredUntil").asString()).isEqualTo(start.plusSeconds(RUN).toString());
    assertThat(window.at("/verdict/conclusion").asString()).isEqualTo("no-cpu-use");
    assertThat(Site.metric(window, "cpu").get("avg").asDouble()).isZero();
    assertThat(site.json("/jobs/1/window?length=PT3H").get("whole").asBoolean()).isFalse();
  }

  @Test
  void figuresOfTheWholeRunNeverStandInForAWindow() {
    Site site = new Site("window-totals");
    site.outside.put(site.name, cores("a", start, RUN, second -> 0));
    JobRecord.Builder job = running(site, "a");
    job.metrics = List.of(Metric.average("cpu", 0, Metric.SUMMARY));
    site.store(job);
    site.awaitRest();
    site.outside.expire(site.name);

    assertThat(site.outcome(1)).isEqualTo("inefficient");
    for (String length : List.of("1h", "2h")) {
      JsonNode window = site.json("/jobs/1/window?length=" + length);
      assertThat(window.get("metrics")).isEmpty();
      assertUnknownAndNotFresh(window, "cpu");
    }
  }

  @ParameterizedTest
  @CsvSource({"silent,0,0", "stopped,0,6000", "late,5400,7200"})
  void oneNodeInTwentyWithTooFewSeriesSpoilsTheWindow(String how, long from, long to) {
    Site site = new Site("window-node-" + how);
    for (int node = 1; node < 20; node++) {
      site.outside.put(site.name, cores("n" + node, start, RUN, second -> 0));
    }
    site.outside.put(site.name, cores("n20", start.plusSeconds(from), to - from, second -> 0));
    site.store(running(site, "n[1-20]"));

    assertUnknownAndNotFresh(site.json("/jobs/1/window"), "cpu");

    site.outside.put(site.name, cores("n20", start, RUN, second -> 0));
    assertThat(site.json("/jobs/1/window").get("fresh").asBoolean()).isTrue();
  }

  @Test
  void valuesThatCannotBeTrueCountAsMissing() {
    Site site = new Site("window-nonsense");
    site.outside.put(site.name, cores("a", start, RUN, second -> second < RUN - 900 ? 0 : 1e9));
    site.store(running(site, "a"));

    assertUnknownAndNotFresh(site.json("/jobs/1/window"), "cpu");
  }

  @Test
  void everyGpuMustHaveReported() {
    Site site = new Site("window-gpus");
    site.outside.put(site.name, cores("a", start, RUN, second -> 50));
    site.outside.put(
        site.name,
        series("a", "gpu", "0", start, RUN, second -> 0),
        series("a", "gpu", "1", start, RUN - 900, second -> 0));
    JobRecord.Builder job = running(site, "a");
    job.gpus = 2;
    job.allocation = List.of(Site.share("a", List.of(0, 1, 2, 3), List.of("0", "1")));
    site.store(job);

    JsonNode partial = site.json("/jobs/1/window");
    assertThat(partial.get("fresh").asBoolean()).isFalse();
    assertThat(partial.get("doubt").asString()).contains("reported gpu");

    site.outside.put(site.name, series("a", "gpu", "1", start, RUN, second -> 0));
    JsonNode complete = site.json("/jobs/1/window");
    assertThat(complete.get("fresh").asBoolean()).isTrue();
    assertThat(complete.at("/verdict/conclusion").asString()).isEqualTo("no-gpu-use");
  }

  @ParameterizedTest
  @CsvSource({"360,1h,false", "120,1h,true", "120,100s,false"})
  void windowIsNoFresherThanTheJobsRecord(long age, String length, boolean fresh) {
    Site site = new Site("window-age-" + age + length);
    site.outside.put(site.name, cores("a", start, RUN, second -> 0));
    site.store(site.job(1, "a", JobState.RUNNING, start, RUN - age));

    assertThat(site.json("/jobs/1/window?length=" + length).get("fresh").asBoolean())
        .isEqualTo(fresh);
  }

  @Test
  void tasksOfARunningJobProveNoIdlenessSinceTheirSamplesAreHeldBack() {
    Site site = new Site("window-tasks");
    site.pushed.put(site.name, own("batch.0", start, RUN, 0), own("0.0", start, RUN - 720, 4));
    site.store(running(site, "a"));

    assertUnknownAndNotFresh(site.json("/jobs/1/window?length=10m"), "cpu");

    site.pushed.put(site.name, cores("a", start, RUN, second -> 100));
    JsonNode window = site.json("/jobs/1/window?length=10m");
    assertThat(window.get("fresh").asBoolean()).isTrue();
    assertThat(window.at("/verdict/outcome").asString()).isEqualTo("efficient");
  }

  @ParameterizedTest
  @CsvSource({"0,true", "480,false", "1500,false"})
  void coarseStepsOfALongWindowDoNotHideThatSeriesStopped(long silence, boolean fresh) {
    long month = Duration.ofDays(30).toSeconds();
    Instant begin = Site.ago(month);
    Site site = new Site("window-long-" + silence);
    site.outside.digest(site.name);
    site.outside.put(site.name, own("", begin, month - silence, 0));
    site.store(site.job(1, "a", JobState.RUNNING, begin, month));

    assertThat(site.json("/jobs/1/window?length=30d").get("fresh").asBoolean()).isEqualTo(fresh);
  }

  @Test
  void readersBeyondTheLimitAreRefusedUntilOthersHaveFinished() {
    Site site = new Site("window-limit");
    site.pushed.put(site.name, cores("a", start, RUN, second -> 0));
    site.store(running(site, "a"));
    site.awaitRest();
    long before = site.pushed.questions(site.name);
    Sinks.Empty<Void> gate = site.pushed.delay(site.name);
    List<CompletableFuture<Api.Answer>> waiting = new ArrayList<>();
    try {
      for (int i = 0; i < 16; i++) {
        waiting.add(
            CompletableFuture.supplyAsync(
                () -> site.get("/jobs/1/window"), task -> new Thread(task).start()));
      }
      site.await(() -> site.pushed.questions(site.name), asked -> asked >= before + 16);

      assertThat(site.get("/jobs/1/window").problem(429)).contains("try again");
      assertThat(site.get("/jobs/1/series").problem(429)).contains("try again");
    } finally {
      gate.tryEmitEmpty();
    }
    waiting.forEach(answer -> answer.join().is(200));
    site.get("/jobs/1/series").is(200);
  }

  @Test
  void sourceThatFailsSpoilsWhatAnotherGave() {
    Site site = new Site("window-failing");
    site.pushed.put(site.name, cores("a", start, RUN, second -> 0));
    site.outside.fail(site.name);
    site.outside.expire(site.name);
    site.store(running(site, "a"));

    assertThat(site.json("/jobs/1/window").get("doubt").asString())
        .isEqualTo("There was no answer from held-outside.");

    site.outside.mend(site.name);
    assertThat(site.json("/jobs/1/window").get("fresh").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sacct", "json"})
  void pauseOfAResumedJobIsNotTakenForIdleness(String format) {
    Site site = new Site("window-resumed-" + format);
    site.outside.put(site.name, cores("a", start, RUN, second -> 0));
    site.store(
        resumed(site, format, 1, 0), resumed(site, format, 2, 2), resumed(site, format, 3, 30));

    assertThat(site.json("/jobs/1/window").get("fresh").asBoolean()).isTrue();
    JsonNode brief = site.json("/jobs/2/window");
    assertThat(brief.get("fresh").asBoolean()).isFalse();
    assertThat(brief.get("doubt").asString()).contains("suspended for 120 s");
    assertThat(site.get("/jobs/3/window").problem(409)).contains("suspended");
    site.awaitOutcome(1, "inefficient");
    site.awaitRest();
    assertThat(site.outcome(3)).isEqualTo("unknown");
  }

  /** As accounting tells of it: the run time leaves out the pause. */
  private JobRecord.Builder resumed(Site site, String format, int id, int pauseMinutes) {
    String sacct =
        """
        JobID|State|Submit|Start|ElapsedRaw|NodeList|Suspended
        1|RUNNING|%1$d|%1$d|%2$d|a|00:%3$02d:00
        """;
    String json =
        """
        {"jobs": [{"job_id": 1, "state": {"current": "RUNNING"}, "nodes": "a", "time":
          {"submission": %1$d, "start": %1$d, "elapsed": %2$d, "suspended": %4$d}}]}
        """;
    long elapsed = RUN - 60L * pauseMinutes;
    boolean text = format.equals("sacct");
    String answer =
        String.format(
            text ? sacct : json, start.getEpochSecond(), elapsed, pauseMinutes, 60 * pauseMinutes);
    JobRecord.Builder job = site.job(id, "a", JobState.RUNNING, start, elapsed);
    job.attributes =
        Accounting.read(answer.getBytes(UTF_8), site.name, text ? "|" : null)
            .jobs()
            .get(0)
            .attributes();
    return job;
  }

  @Test
  void onlyARunningJobHasAWindowAndOnlyOfASensibleLength() {
    Site site = new Site("window-refusals");
    site.store(running(site, "a"), site.finished(2, "a"));

    assertThat(site.get("/jobs/2/window").problem(409)).contains("running job");
    for (String length : List.of("0s", "-5m", "31d", "soon", "99999999999999999d")) {
      assertThat(site.get("/jobs/1/window?length=" + length).problem(400))
          .contains("from 1s to 30d");
    }
  }

  private static Series own(String part, Instant from, long seconds, double busyCores) {
    Series.Builder series = Series.builder(new SeriesKey("a", "busy-cores", part, "1"), 30);
    for (long second = 0; second < seconds; second += 30) {
      series.add(from.getEpochSecond() + second, busyCores);
    }
    return series.build();
  }

  private JobRecord.Builder running(Site site, String nodes) {
    return site.job(1, nodes, JobState.RUNNING, start, RUN);
  }

  private static void assertUnknownAndNotFresh(JsonNode window, String lacking) {
    assertThat(window.get("fresh").asBoolean()).isFalse();
    assertThat(window.get("doubt").asString()).contains("reported " + lacking);
    assertThat(window.at("/verdict/outcome").asString()).isEqualTo("unknown");
  }
}
