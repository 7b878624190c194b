package org.jobverdict.service.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

class QueueRouteTest {
  private static final String JOBS =
      """
      JobID|State|Submit|Start|End|Elapsed|NCPUS|JobName
      1|COMPLETED|2026-03-01T23:00:00|2026-03-02T01:00:00|2026-03-02T03:00:00||4|"start":"x"
      2|PENDING|2026-02-01T00:00:00|Unknown|Unknown||0|waits
      3|RUNNING|2026-02-01T00:00:00|2026-02-02T00:00:00|Unknown|01:00:00|2|runs
      4|CANCELLED|2026-03-02T00:00:00|None|2026-03-02T01:30:00||0|withdrawn
      5|FAILED|2026-03-02T00:30:00||2026-03-02T02:00:00|00:30:00|8|no start
      6|COMPLETED|2026-01-01T00:00:00|2026-01-01T00:00:00||00:30:00|1|no end
      7||2026-04-01T00:00:00|2026-04-01T00:00:00|||1|no state
      8|RUNNING|2026-04-01T00:00:00|||00:30:00|1|runs since who knows when
      9|COMPLETED||||00:30:00|1|no times
      """;

  private final Api admin = Api.admin(TestService.shared());

  @Test
  void aPeriodCountsItsOwnJobsAndCarriesTheOthersOver() {
    admin.store("queue-period", JOBS);
    String path =
        "/clusters/queue-period/queue-report?from=2026-03-02&to=2026-03-02T04:00:00Z&step=PT1H";
    JsonNode report = admin.get(path + "&cores=10").is(200).json();

    assertThat(report.get("jobsSubmitted").asInt()).isEqualTo(2);
    assertThat(report.get("queueSeconds").asInt()).isEqualTo(3600);
    assertThat(report.get("utilisationPercent").asDouble()).isEqualTo(50);
    assertThat(report.get("nodeLoadCoefficient").isNull()).isTrue();
    assertThat(report.get("series").values())
        .map(
            point ->
                point.get("queued") + " " + point.get("running") + " " + point.get("completed"))
        .containsExactly("3 1 0", "3 2 0", "1 2 1", "1 1 2", "1 1 2");
    assertThat(admin.get(path, "Accept", "text/csv").lines()).hasSize(6);
  }

  @Test
  void theNodesAreThoseOfTheSnapshotsUnlessTheyAreGiven() {
    admin.store("queue-nodes", JOBS);
    String cluster = "/clusters/queue-nodes";
    admin
        .post(
            cluster + "/snapshots?at=2026-03-02T01:00:00Z",
            "PARTITION STATE NODELIST\na idle n[1-3]\nb idle n[3-4]\n")
        .is(200);
    assertThat(admin.get(cluster + "/queue-report?from=2026-03-02&to=2026-03-02").problem(400))
        .contains("left out");
    String path = cluster + "/queue-report?from=2026-03-02&to=2026-03-03";

    assertThat(admin.get(path).json().get("nodeLoadCoefficient").asDouble()).isEqualTo(0.25 / 4);
    assertThat(admin.get(path + "&nodes=9").json().get("nodes").asInt()).isEqualTo(9);
  }

  @Test
  void wrongQuestionsGetProblemsThatNameTheCause() {
    admin.store("queue-wrong", JOBS);
    String path = "/clusters/queue-wrong/queue-report?";

    assertThat(admin.get(path + "step=PT1S").problem(400)).contains("100,000 steps");
    assertThat(admin.get(path + "step=hourly").problem(400)).contains("step");
    assertThat(admin.get(path + "nodes=0").problem(400)).contains("nodes");
    assertThat(admin.get(path + "to=2020-01").is(200).json().get("series")).isEmpty();
    admin.get("/clusters/queue-none/queue-report").problem(404);
  }

  @Test
  void theMigrationGivesOldRowsTheTimesThatAnImportGives() throws Exception {
    admin.store("queue-old", JOBS);
    DatabaseClient database = TestService.shared().bean(DatabaseClient.class);
    String own = " where cluster = 'queue-old'";
    String times =
        "select id, started_at::text, ended_at::text, left_at::text from job"
            + own
            + " order by id";
    List<Map<String, Object>> imported = database.sql(times).fetch().all().collectList().block();
    String migration =
        new ClassPathResource("db/migration/V7__job_times.sql").getContentAsString(UTF_8);
    int update = migration.indexOf("update job set");

    database
        .sql("update job set started_at = null, ended_at = null, left_at = '1980-01-01'" + own)
        .then()
        .block();
    database.sql(migration.substring(update, migration.indexOf(';', update)) + own).then().block();

    assertThat(imported).hasSize(9);
    assertThat(database.sql(times).fetch().all().collectList().block()).isEqualTo(imported);
  }
}
