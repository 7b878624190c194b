package org.jobverdict.service.evaluations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.clusters.Clusters;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;

class EvaluationsTest {
  private static final String HEADER = "JobID|State|End|Elapsed|NCPUS|TotalCPU\n";
  private static final String OUTDATED = "\"ruleSet\":\"outdated\"";

  private final TestService service = TestService.shared();
  private final Api api = Api.admin(service);

  private static String jobs(int count, String rest) {
    return HEADER
        + IntStream.rangeClosed(1, count)
            .mapToObj(id -> id + "|" + rest.formatted(1 + id % 2) + "\n")
            .collect(Collectors.joining());
  }

  /** As if an earlier release had judged them. */
  private static void outdate(TestService service, String cluster) {
    service
        .bean(DatabaseClient.class)
        .sql(
            "update job set verdict = regexp_replace(verdict, '\"ruleSet\":\"[^\"]*\"', :old) where cluster = :cluster")
        .bind("old", OUTDATED)
        .bind("cluster", cluster)
        .then()
        .block();
  }

  private String start(String query) {
    return api.post("/evaluations?" + query, "").is(202).json().get("id").asString();
  }

  private JsonNode ended(String id) {
    return Api.eventually(
        () -> api.get("/evaluations/" + id).json(),
        each -> !each.get("state").asString().equals("running"));
  }

  /** Holds a cluster's lock, as a long write would, until it is disposed of. */
  private Disposable holding(String cluster) {
    Sinks.Empty<Void> held = Sinks.empty();
    Disposable lock =
        service
            .bean(Clusters.class)
            .locked(cluster, locked -> Mono.never().doOnSubscribe(any -> held.tryEmitEmpty()))
            .subscribe();
    held.asMono().block();
    return lock;
  }

  @Test
  void anEvaluationJudgesItsPeriodAndNothingElse() {
    api.store("period", jobs(2500, "COMPLETED|2026-0%d-15T10:00:00|01:00:00|1|01:00:00"));
    outdate(service, "period");

    JsonNode evaluation = ended(start("cluster=period&from=2026-02"));

    assertThat(evaluation.get("state").asString()).isEqualTo("done");
    assertThat(List.of("done", "total", "rewritten"))
        .allMatch(count -> evaluation.get(count).asInt() == 1250);
    assertThat(api.verdicts("period"))
        .hasSize(2500)
        .allMatch(job -> job.contains(OUTDATED) == job.contains("2026-01-15"));
  }

  @Test
  void aStoppedEvaluationDoesNoMore() {
    api.store("stopped", jobs(10, "COMPLETED|2026-0%d-15T10:00:00|01:00:00|1|01:00:00"));
    api.store("stopped-witness", jobs(1, "COMPLETED|2026-0%d-15T10:00:00|01:00:00|1|01:00:00"));
    outdate(service, "stopped");
    Disposable lock = holding("stopped");
    String id = start("cluster=stopped");

    assertThat(api.post("/evaluations/" + id + "/stop", "").json().get("state").asString())
        .isEqualTo("stopped");
    lock.dispose();

    ended(start("cluster=stopped-witness"));
    assertThat(api.verdicts("stopped")).allMatch(job -> job.contains(OUTDATED));
    assertThat(api.ids("/evaluations")).contains(id);
  }

  @Test
  void evaluationsNeverUndoAnImportThatRunsBesideThem() {
    api.store("race", jobs(3000, "RUNNING|Unknown|00:%d0:00|1|00:00:00"));
    outdate(service, "race");
    List<String> ids = List.of(start("cluster=race"), start("cluster=race"));
    Api.eventually(
        () -> api.get("/evaluations/" + ids.get(0)).json().get("done").asInt(), done -> done > 0);

    api.store("race", jobs(3000, "COMPLETED|2026-0%d-15T10:00:00|01:00:00|1|01:00:00"));

    ids.forEach(this::ended);
    assertThat(api.verdicts("race"))
        .hasSize(3000)
        .allMatch(job -> job.contains("\"outcome\":\"efficient\""));
  }

  @Test
  void runningJobsAreJudgedAgainUnasked() {
    try (TestService eager = TestService.start("jobverdict.evaluations.running-interval=1s")) {
      Api own = Api.admin(eager);
      own.store(
          "c",
          HEADER + "1|RUNNING|Unknown|00:10:00|1|\n2|FAILED|2026-01-15T10:00:00|00:10:00|1|\n");
      outdate(eager, "c");

      Api.eventually(
          () -> own.get("/clusters/c/jobs/1").response().body(),
          verdict -> !verdict.contains(OUTDATED));

      assertThat(own.get("/clusters/c/jobs/2").response().body()).contains(OUTDATED);
      String all = own.post("/evaluations", "").is(202).json().get("id").asString();
      Api.eventually(
          () -> own.get("/evaluations/" + all).json().get("state").asString(), "done"::equals);
      assertThat(own.verdicts("c")).noneMatch(job -> job.contains(OUTDATED));
    }
  }

  @Test
  void anInstanceTakesFewSlicesAndLeavesTheRestToOthers() {
    try (TestService own = TestService.start("jobverdict.evaluations.slice-jobs=1")) {
      DatabaseClient database = own.bean(DatabaseClient.class);
      Api.admin(own).store("c", jobs(200, "COMPLETED|2026-0%d-15T10:00:00|01:00:00|1|01:00:00"));
      database.sql("vacuum analyze evaluation_slice").then().block();

      Api.admin(own).post("/evaluations", "").is(202);

      Mono<Long> picked =
          database
              .sql("select count(*) from evaluation_slice where picked")
              .mapValue(Long.class)
              .one();
      long taken = Api.eventually(picked::block, count -> count > 0);
      assertThat(taken).isLessThanOrEqualTo(8);
    }
  }

  @Test
  void whatDoesNotExistIs404() {
    api.post("/evaluations?cluster=nowhere", "").problem(404);
    api.get("/evaluations/x").problem(404);
    api.post("/evaluations/999999/stop", "").problem(404);
  }
}
