package org.jobverdict.cli.replicas;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.replicas.Replica.json;
import static org.jobverdict.cli.replicas.Site.soon;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Two real processes on one PostgreSQL: first at peace, and then under load and faults. The
 * properties {@code faults} and {@code faults.seed} make the long form; see docs/replicas.md.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicasTest {
  private static final int FAULTS = Integer.getInteger("faults", Faults.FIRST.size());
  private static final long SEED = Long.getLong("faults.seed", 1);

  /** Enough for their verdicts to fill the buffers of a socket that nobody reads. */
  private static final int FIRST_JOBS = 3000;

  private static final int LAST_JOBS = 1_000_000_000;

  private static Site site;

  @BeforeAll
  static void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path dir) throws Exception {
    System.out.println("The logs are in " + dir + ", which is kept if a test fails.");
    site = new Site(dir);
  }

  @AfterAll
  static void stop() throws Exception {
    if (site != null) {
      site.close();
    }
  }

  @Test
  @Order(1)
  void rulesPublishedOnOneJudgeTheVeryNextJobOnTheOther() throws Exception {
    for (Replica publisher : site.replicas) {
      Replica other = site.other(publisher);
      for (String version : List.of(site.strictRules, site.lenientRules)) {
        json(publisher.post("/rule-sets/" + version + "/publish", ""));

        String cluster = "/clusters/" + publisher.pid() + "-" + version;
        json(other.post(cluster + "/imports", Jobs.file(7, 1)));

        JsonNode verdict = json(publisher.get(cluster + "/jobs/7"));
        assertThat(verdict.get("ruleSet").asString()).isEqualTo(version);
        assertThat(verdict.get("outcome").asString())
            .isEqualTo(version.equals(site.lenientRules) ? "excused" : "inefficient");
      }
    }
  }

  /** Each is held up for longer than its pause, in which the other replica could begin it too. */
  @Test
  @Order(2)
  void collectionMailCancellationAndMonthlyGenerationRunOnOneAtATime() throws Exception {
    List<Gate> gates = List.of(site.slurm.cancellations, site.slurm.polls, site.mail.deliveries);
    try {
      site.slurm.cancellations.shut();
      soon("a cancellation").until(() -> !site.slurm.cancellations.waiting().isEmpty());
      gates.forEach(Gate::shut);
      for (Replica replica : site.replicas) {
        json(replica.post("/mails/test", "{\"cluster\": \"live\", \"user\": \"idler\"}"));
      }
      soon("a poll and a mail").until(() -> gates.stream().noneMatch(g -> g.waiting().isEmpty()));

      site.slurm.lookers.clear();
      assertThat(generations()).isEqualTo(site.postgres.sql("select name from cluster").size());
      assertThat(site.slurm.polls.waiting()).hasSize(1);
      assertThat(site.mail.deliveries.waiting()).hasSize(1);
      // A second round would begin by asking what became of the open attempt.
      assertThat(site.slurm.lookers).isSubsetOf(site.slurm.cancellations.waiting().get(0));
    } finally {
      gates.forEach(Gate::open);
    }
  }

  /** Makes the task due and slow. Gives how often it cleared a cluster's month. */
  private static int generations() throws Exception {
    site.postgres.sql(
        """
        create table generation ();
        create function note() returns trigger language plpgsql as $$
          begin insert into generation default values; perform pg_sleep(0.6); return null; end $$;
        create trigger note after delete on user_stat when (pg_trigger_depth() = 0) execute function note();
        update scheduled_tasks set execution_time = now() where task_name = 'generate-user-stats'
        """);
    String done =
        "select 1 from scheduled_tasks where task_name = 'generate-user-stats' and last_success is not null";
    soon("the generation").until(() -> !site.postgres.sql(done).isEmpty());
    site.postgres.sql("drop trigger note on user_stat");
    return site.postgres.sql("select 1 from generation").size();
  }

  @Test
  @Order(3)
  void faultsLoseNothingAndRepeatNothing() throws Exception {
    long began = System.nanoTime();
    try (Load load = new Load(site);
        Faults faults = new Faults(site, load, SEED)) {
      load.store(site.replicas.get(0), FIRST_JOBS);
      List<Faults.Kind> schedule = faults.schedule(FAULTS);
      for (int i = 0; i < schedule.size(); i++) {
        System.out.printf("%4d s: fault %d, %s%n", since(began), i + 1, schedule.get(i));
        faults.cause(schedule.get(i));
      }
      int requested = site.slurm.requests().size();
      load.finish();

      List<JsonNode> verdicts = verdicts(site.replicas.get(0));
      assertEachAcknowledgedJobIsThereOnce(load, verdicts);
      assertEvaluationsHaveFinished();
      assertStatisticsEqualARecount(verdicts);
      soon("a cancellation after the faults").until(() -> site.slurm.requests().size() > requested);
      assertEachCancellationWasSentAndRecordedOnce();
      assertNothingIsStillHeld();
      for (Replica replica : site.replicas) {
        assertThat(replica.log())
            .filteredOn(line -> line.matches(".* ERROR .*|Exception in thread.*"))
            .isEmpty();
      }
      System.out.printf(
          "Seed %d, %d s: %s; %d jobs, %d evaluations, %d cancellations%n",
          SEED,
          since(began),
          schedule.stream().collect(groupingBy(kind -> kind, TreeMap::new, counting())),
          load.acknowledged.size(),
          load.evaluations.get(),
          site.slurm.requests().size());
    }
  }

  @Test
  @Order(4)
  void sigtermLetsARequestFinishAndHandsBackATaskThatHangs() throws Exception {
    Gate polls = site.slurm.polls;
    polls.shut();
    Replica polling = site.withPid(soon("a poll").until(polls::waiting, w -> !w.isEmpty()).get(0));
    Replica other = site.other(polling);

    int sent = Shutdown.duringUpload(site, polling, LAST_JOBS);

    json(other.get(Jobs.CLUSTER + "/jobs/" + (LAST_JOBS + sent - 1)));
    soon("a poll by the other").until(() -> polls.waiting().contains(other.pid()));
  }

  private static long since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos).toSeconds();
  }

  /** Of each, only the id and the outcome. */
  private static List<JsonNode> verdicts(Replica replica) throws Exception {
    return Replica.HTTP
        .send(
            replica.request(Jobs.CLUSTER + "/jobs?format=ndjson").build(),
            HttpResponse.BodyHandlers.ofLines())
        .body()
        .<JsonNode>map(
            line -> JsonMapper.shared().readTree(line).asObject().retain("id", "outcome"))
        .toList();
  }

  private static int id(JsonNode verdict) {
    return Integer.parseInt(verdict.get("id").asString());
  }

  private static void assertEachAcknowledgedJobIsThereOnce(Load load, List<JsonNode> verdicts) {
    Map<Integer, Long> times = verdicts.stream().collect(groupingBy(ReplicasTest::id, counting()));
    assertThat(load.acknowledged).filteredOn(id -> !times.containsKey(id)).as("lost").isEmpty();
    assertThat(times.entrySet()).filteredOn(each -> each.getValue() > 1).as("doubled").isEmpty();
    for (Replica replica : site.replicas) {
      soon("the stream").untilAsserted(() -> assertThat(load.notStreamedBy(replica)).isEmpty());
    }
  }

  /** Also those whose start was never acknowledged. */
  private static void assertEvaluationsHaveFinished() {
    soon("the evaluations")
        .untilAsserted(
            () ->
                assertThat(site.postgres.sql("select distinct state from evaluation"))
                    .containsExactly("done"));
  }

  private static void assertStatisticsEqualARecount(List<JsonNode> verdicts) throws Exception {
    Map<String, Long> served = new TreeMap<>();
    for (int i = 0; i < Jobs.MONTHS; i++) {
      String users = Jobs.CLUSTER + "/stats/" + Jobs.month(i) + "/users";
      for (JsonNode row : json(site.replicas.get(1).get(users)).get("items")) {
        for (String outcome : List.of("efficient", "inefficient", "excused", "unknown")) {
          String key = Jobs.month(i) + row.get("user").asString() + outcome;
          served.put(key, row.get(outcome + "Jobs").asLong());
        }
      }
    }
    served.values().removeIf(count -> count == 0);
    assertThat(served)
        .isEqualTo(
            verdicts.stream()
                .collect(
                    groupingBy(
                        each ->
                            Jobs.month(id(each))
                                + Jobs.user(id(each))
                                + each.get("outcome").asString(),
                        counting())));

    // Every figure of every row, in one snapshot, since the cluster "live" goes on.
    String differing =
        """
        select distinct concat_ws(' ', cluster, user_name, month) from (
          select cluster, user_name, month, key, -value::numeric as amount
          from user_stat, jsonb_each_text(to_jsonb(user_stat) - '{cluster,user_name,month}'::text[])
          union all
          select cluster, user_name, month, key, value::numeric
          from job, job_sums(outcome, category, cores, job.gpus, elapsed_seconds, job.waste_core_hours,
            job.waste_gpu_hours) as sums, jsonb_each_text(to_jsonb(sums))
          where month is not null) as terms
        group by cluster, user_name, month, key having sum(amount) <> 0
        """;
    assertThat(site.postgres.sql(differing)).as("rows of user_stat that are wrong").isEmpty();
  }

  private static void assertEachCancellationWasSentAndRecordedOnce() {
    site.slurm.stopSubmitting();
    soon("the record of cancellations")
        .untilAsserted(
            () ->
                assertThat(
                        site.postgres.sql(
                            "select job_id from action where kind = 'cancellation' and not rehearsal"))
                    .containsExactlyInAnyOrderElementsOf(new TreeSet<>(site.slurm.requests())));
    assertThat(site.slurm.requests()).doesNotHaveDuplicates();
  }

  /** Whatever leaked in a fault would stay held for ever. */
  private static void assertNothingIsStillHeld() {
    for (Replica replica : site.replicas) {
      soon("an idle pool")
          .until(() -> replica.metric("r2dbc_pool_acquired_connections"), n -> n == 0);
    }
    String old =
        """
        select task_name from scheduled_tasks where execution_time < now() - interval '3 s'
        union all select query from pg_stat_activity where xact_start < now() - interval '3 s'
        """;
    soon("no task or transaction that hangs")
        .untilAsserted(() -> assertThat(site.postgres.sql(old)).isEmpty());
  }
}
