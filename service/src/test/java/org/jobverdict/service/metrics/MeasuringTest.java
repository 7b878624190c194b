package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.jobverdict.service.metrics.HeldSeries.cores;
import static org.jobverdict.service.metrics.HeldSeries.series;
import static org.jobverdict.service.metrics.Site.PAST;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From series to stored verdicts, through the running service. */
class MeasuringTest {
  @BeforeAll
  static void holdScheduler() {
    Site.holdScheduler(true);
  }

  @AfterAll
  static void releaseScheduler() {
    Site.holdScheduler(false);
  }

  @Test
  void seriesAndJobsMayComeInEitherOrderAndStatisticsFollow() {
    Site site = new Site("measure-order");
    site.pushed.put(site.name, cores("a", PAST, 3600, second -> 95));
    site.awaitRest();
    site.store(site.finished(1, "a"), site.finished(2, "b"));
    site.awaitOutcome(1, "efficient");
    assertThat(site.outcome(2)).isEqualTo("unknown");

    site.pushed.put(site.name, cores("b", PAST, 3600, second -> 1));

    assertThat(site.awaitOutcome(2, "inefficient").get("conclusion").asString())
        .isEqualTo("no-cpu-use");
    assertThat(site.json("/users/u2/stats/2026-03").get("lowCpuJobs").asInt()).isEqualTo(1);
    assertThat(site.api.ids("/clusters/measure-order/jobs?metric=cpu:90..")).containsExactly("1");
  }

  @Test
  void failingSourceLeavesNothingBehindAndIsAskedAgainWhileTheOtherGoesOn() {
    Site site = new Site("measure-failing");
    site.outside.fail(site.name);
    site.outside.put(site.name, cores("a", PAST, 3600, second -> 1));
    site.pushed.put(site.name, cores("b", PAST, 3600, second -> 95));
    site.store(site.finished(1, "a"), site.finished(2, "b"));

    site.awaitOutcome(2, "efficient");
    assertThat(site.outcome(1)).isEqualTo("unknown");
    assertThat(site.error(site.outside)).isEqualTo("It hung up.");

    site.outside.mend(site.name);
    site.awaitOutcome(1, "inefficient");
    assertThat(site.error(site.outside)).isEmpty();
  }

  @Test
  void twoJobsOnOneNodeAreEachJudgedByTheirOwnCores() {
    Site site = new Site("measure-shared");
    site.pushed.put(site.name, cores("a", PAST, 3600, second -> 95));
    site.pushed.put(
        site.name,
        series("a", "cpu", "2", PAST, 3600, second -> 0),
        series("a", "cpu", "3", PAST, 3600, second -> 0));
    JobRecord.Builder[] jobs = {
      site.finished(1, "a"), site.finished(2, "a"), site.finished(3, "a")
    };
    Stream.of(jobs).forEach(job -> job.cores = 2);
    jobs[0].allocation = List.of(Site.share("a", List.of(0, 1), List.of()));
    jobs[1].allocation = List.of(Site.share("a", List.of(2, 3), List.of()));
    site.store(jobs);
    site.awaitRest();

    assertThat(Stream.of(1, 2, 3).map(site::outcome))
        .containsExactly("efficient", "inefficient", "unknown");
  }

  @Test
  void metricsOutliveTheirSeriesAndARepeatedImport() {
    Site site = new Site("measure-expiry");
    String file =
        """
        JobID|User|State|Submit|Start|End|Elapsed|NodeList|AllocCPUS|AllocTRES
        1|ann|COMPLETED|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T09:00:00|01:00:00|a|4|cpu=4,node=1
        """;
    site.outside.put(site.name, cores("a", PAST, 3600, second -> 1));
    site.api.store(site.name, file);
    JsonNode verdict = site.awaitOutcome(1, "inefficient");
    site.outside.expire(site.name);

    site.api.store(site.name, file);
    assertThat(site.rows("measurement_due")).isZero();
    assertThat(
            site.api
                .post("/clusters/measure-expiry/measurements", "")
                .is(202)
                .json()
                .get("due")
                .asInt())
        .isEqualTo(1);
    site.awaitRest();

    assertThat(site.outside.questions(site.name)).isEqualTo(2);
    assertThat(site.json("/jobs/1")).isEqualTo(verdict);
    JsonNode cpu = Site.metric(site.json("/jobs/1/metrics"), "cpu");
    assertThat(cpu.get("avg").asDouble()).isCloseTo(1, within(0.001));
    assertThat(cpu.get("coverage").asDouble()).isEqualTo(1);
    assertThat(cpu.get("source").asString()).isEqualTo("series");
    assertThat(cpu.get("seriesSource").asString()).isEqualTo("held-outside");
  }

  @Test
  void metricsFollowARunWhoseStartALaterRecordMoves() {
    Site site = new Site("measure-moved");
    site.outside.put(site.name, cores("a", PAST, 3600, second -> 1));
    site.store(site.finished(1, "a"));
    site.awaitOutcome(1, "inefficient");
    site.outside.expire(site.name);
    JobRecord.Builder moved = site.job(1, "a", JobState.COMPLETED, PAST.minusSeconds(2), 3602);
    moved.submit = PAST;

    site.store(moved);
    site.awaitRest();

    assertThat(site.outcome(1)).isEqualTo("inefficient");
    assertThat(site.outside.questions(site.name)).isEqualTo(2);
    assertThat(site.rows("measurement")).isEqualTo(1);
  }

  @Test
  void lateSeriesThatShowTheNodeToBeSharedWithdrawTheAccusation() {
    Site site = new Site("measure-larger");
    site.pushed.put(site.name, cores("a", PAST, 3600, second -> 0));
    site.store(site.finished(1, "a"));
    site.awaitOutcome(1, "inefficient");

    site.pushed.put(site.name, series("a", "cpu", "7", PAST, 3600, second -> 99));

    site.awaitOutcome(1, "unknown");
    assertThat(site.json("/jobs/1/metrics").get("metrics")).isEmpty();
  }

  @Test
  void energyFromSeriesIsInTheVerdictAndInItsCsv() {
    Site site = new Site("measure-energy");
    site.outside.put(site.name, cores("a", PAST, 3600, second -> 95));
    site.outside.put(site.name, series("a", "power", "", PAST, 3600, second -> 750));
    site.store(site.finished(1, "a"));

    assertThat(site.awaitOutcome(1, "efficient").at("/energy/kwh").asDouble()).isEqualTo(0.75);
    List<String> csv = site.get("/jobs?format=csv").is(200).lines();
    int column = List.of(csv.get(0).split(",", -1)).indexOf("energyKwh");
    assertThat(csv.get(1).split(",", -1)[column]).isEqualTo("0.75");
  }

  @Test
  void nonsenseShowsInTheStatusAndAccusesNobody() {
    Site site = new Site("measure-nonsense");
    site.outside.put(site.name, cores("a", PAST, 3600, second -> -5000));
    site.store(site.finished(1, "a"));
    site.awaitRest();

    assertThat(site.outcome(1)).isEqualTo("unknown");
    assertThat(site.error(site.outside)).contains("cpu on a that cannot be true");
  }

  @Test
  void jobsOfAClusterOrTimeWithoutSeriesMakeNoWork() {
    Site site = new Site("measure-none");
    site.pushed.expire(site.name);
    site.store(site.finished(1, "a"));
    assertThat(site.api.post("/clusters/measure-none/measurements", "").problem(409))
        .contains("no series");
    site.pushed.put(site.name, cores("a", PAST.plusSeconds(7200), 600, second -> 0));
    site.awaitRest();
    site.store(site.finished(2, "a"));

    assertThat(site.rows("measurement_due") + site.rows("measurement")).isZero();
    assertThat(site.pushed.questions(site.name)).isZero();
  }

  @Test
  void historyThatAnOutsideSourceLacksIsAskedForOnceABatch() {
    Site site = new Site("measure-history");
    site.outside.expire(site.name);
    site.store(
        IntStream.range(0, 128)
            .mapToObj(id -> site.finished(id, "n" + id))
            .toArray(JobRecord.Builder[]::new));
    site.awaitRest();

    assertThat(site.outside.questions(site.name)).isEqualTo(2);
  }

  @Test
  void runningJobIsMeasuredAgainAsItGrowsAndAtItsEnd() {
    Site site = new Site("measure-running");
    Instant start = Site.ago(7200);
    site.outside.put(
        site.name, cores("a", start, 7200, second -> second < 600 ? 0 : second < 3600 ? 100 : 90));
    site.store(site.job(1, "a", JobState.RUNNING, start, 600), site.finished(2, "b"));
    site.awaitOutcome(1, "inefficient");
    assertThat(
            site.service
                .bean(StoredRuns.class)
                .running(site.name)
                .map(StoredRun::id)
                .collectList()
                .block())
        .containsExactly("1");

    site.store(site.job(1, "a", JobState.RUNNING, start, 3600));
    site.awaitOutcome(1, "efficient");

    site.store(site.job(1, "a", JobState.COMPLETED, start, 3660));
    site.awaitRest();
    assertThat(Site.metric(site.json("/jobs/1/metrics"), "cpu").get("avg").asDouble())
        .isCloseTo((3000 * 100 + 60 * 90) / 3660.0, within(0.01));
  }

  @Test
  void sourceThatIsAddedOrFilledLaterIsAskedForRecentJobs() {
    Site site = new Site("measure-added");
    Instant start = Site.ago(3600);
    site.store(site.job(1, "a", JobState.COMPLETED, start, 3600));
    site.outside.expire(site.name);

    new NewSources(
            site.service.bean(Clusters.class),
            site.service.bean(Sources.class),
            site.service.bean(DueRuns.class))
        .mark()
        .block();
    site.await(() -> site.rows("measurement"), rows -> rows == 1);
    assertThat(site.json("/jobs/1/metrics").get("due").asBoolean()).isTrue();
    site.outside.put(site.name, cores("a", start, 3600, second -> 95));

    site.awaitOutcome(1, "efficient");
    assertThat(site.json("/jobs/1/metrics").get("due").asBoolean()).isFalse();
  }

  @Test
  void stallsOfManyUsersRunningJobsAreSuggestedAsOneIncident() {
    Site site = new Site("measure-stalls");
    Instant stopped = Site.ago(1200);
    JobRecord.Builder[] jobs = new JobRecord.Builder[6];
    for (int id = 0; id < jobs.length; id++) {
      // One of the five is read in steps of half an hour, and the sixth never stalls.
      long seconds = id == 0 ? 30 * 86400 : 3600;
      long stop = id == 5 ? seconds : seconds - 1200 + 30 * id;
      Instant start = stopped.plusSeconds(1200 - seconds);
      site.outside.put(
          site.name, cores("n" + id, start, seconds, second -> second < stop ? 95 : 0));
      jobs[id] = site.job(id, "n" + id, JobState.RUNNING, start, seconds);
    }
    site.store(jobs);

    JsonNode found =
        site.await(
            () -> site.json("/incidents?status=suggested").get("items"), items -> !items.isEmpty());

    assertThat(found).hasSize(1);
    assertThat(found.get(0).get("title").asString())
        .isEqualTo("Jobs of many users stalled together");
    assertThat(Instant.parse(found.get(0).get("from").asString()))
        .isBetween(stopped.minusSeconds(10), stopped.plusSeconds(130));
  }
}
