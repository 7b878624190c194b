package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.Api.eventually;
import static org.jobverdict.service.metrics.HeldSeries.cores;
import static org.jobverdict.service.metrics.Site.PAST;

import java.time.Instant;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From series to stored verdicts, through the running service. */
class MeasuringTest {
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
  void stallsOfManyUsersRunningJobsAreSuggestedAsOneIncident() {
    Site site = new Site("measure-stalls");
    Instant start = Site.ago(3600);
    JobRecord.Builder[] jobs = new JobRecord.Builder[6];
    for (int id = 0; id < jobs.length; id++) {
      long stop = id == 5 ? 3600 : 2400 + 30 * id;
      site.outside.put(site.name, cores("n" + id, start, 3600, second -> second < stop ? 95 : 0));
      jobs[id] = site.job(id, "n" + id, JobState.RUNNING, start, 3600);
    }
    site.store(jobs);

    JsonNode found =
        eventually(
            () -> site.json("/incidents?status=suggested").get("items"), items -> !items.isEmpty());

    assertThat(found).hasSize(1);
    assertThat(found.get(0).get("title").asString())
        .isEqualTo("Jobs of many users stalled together");
    assertThat(Instant.parse(found.get(0).get("from").asString()))
        .isBetween(start.plusSeconds(2390), start.plusSeconds(2530));
  }
}
