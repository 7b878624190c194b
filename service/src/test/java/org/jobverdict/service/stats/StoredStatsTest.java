package org.jobverdict.service.stats;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstanceId;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import javax.sql.DataSource;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.clusters.Clusters;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

class StoredStatsTest {
  private static final int SEEDS = 4;
  private static final int STEPS = 30;
  private static final List<String> GROUPINGS =
      List.of("user", "account", "partition", "conclusion");
  private static final List<Integer> SHIFTS =
      List.of(0, 1, -1, 40_000, -200_000, 200_000, -3_500_000, 3_500_000);

  /** Gives some jobs the verdict of other rules, so that judging them again changes it. */
  private static final String JUDGE_OTHERWISE =
      """
      update job set outcome = 'inefficient', conclusion = 'site', category = 'other',
        waste_core_hours = 0.1, waste_gpu_hours = null,
        verdict = cast(cast(verdict as jsonb) || '{"outcome": "inefficient", "conclusion": "site",
          "conclusions": [{"id": "site", "category": "other"}],
          "waste": {"coreHours": 0.1, "gpuHours": null}}' as text)
      where cluster = :cluster and id like '%%%d'
      """;

  private final TestService service = TestService.shared();
  private final Api api = Api.admin(service);
  private final Set<String> figuresSeen = ConcurrentHashMap.newKeySet();

  @Test
  void storedRowsEqualARecountOfTheVerdictsAfterEveryChange() {
    sideBySide(SEEDS, this::changeAndCompare);

    assertThat(figuresSeen)
        .as("the figures that were ever above 0")
        .containsAll(Recount.of(List.of()).keySet());
  }

  @Test
  void repeatsOrderAndASecondClientChangeNothing() {
    List<String> records = new RandomJobs(new Random(7)).records;
    api.store("stats-once", String.join("\n", records));
    sideBySide(
        2,
        client -> {
          List<String> shuffled = new ArrayList<>(records);
          Collections.shuffle(shuffled, new Random(client));
          for (int from = 0; from < shuffled.size(); from += 10) {
            api.store(
                "stats-twice",
                String.join("\n", shuffled.subList(from, Math.min(from + 10, shuffled.size()))));
          }
        });

    assertThat(stored("stats-twice")).hasSizeGreaterThan(10).isEqualTo(stored("stats-once"));
  }

  @Test
  void deletingJobsTakesThemOutAndDropsEmptyRows() {
    api.store("stats-deleted", String.join("\n", new RandomJobs(new Random(8)).records));

    write(
        "stats-deleted",
        "delete from job where cluster = :cluster and (user_name = 'al' or id like '%1')");

    compare("stats-deleted", ZoneOffset.UTC, "after deleting");
    assertThat(stored("stats-deleted")).isNotEmpty().noneMatch(row -> row.contains("\"al\""));
  }

  @Test
  void theMonthlyTaskGeneratesThePastMonthAfresh() {
    ZoneId zone = ZoneId.of("Pacific/Kiritimati");
    Instant first = YearMonth.now(zone).minusMonths(1).atDay(1).atStartOfDay(zone).toInstant();
    String job =
        "{\"id\": \"%s\", \"user\": %s, \"end\": \"%s\", \"elapsedSeconds\": 600, \"cores\": 8, \"metrics\": {\"cpu\": 1}}\n";
    setZone("stats-monthly", zone);
    api.store(
        "stats-monthly",
        job.formatted(1, "\"al\"", first)
            + job.formatted(2, "null", first)
            + job.formatted(3, "\"bo\"", first.minusSeconds(1)));
    List<String> right = stored("stats-monthly");
    write(
        "stats-monthly",
        "update user_stat set user_name = user_name || 'x', jobs = 9 where cluster = :cluster and user_name <> 'bo'");
    assertThat(stored("stats-monthly")).hasSize(3).isNotEqualTo(right);

    SchedulerClient.Builder.create(service.bean(DataSource.class))
        .build()
        .reschedule(TaskInstanceId.of("generate-user-stats", "recurring"), Instant.EPOCH);

    assertThat(
            Api.eventually(() -> stored("stats-monthly"), rows -> !rows.toString().contains("alx")))
        .isEqualTo(right);
  }

  private void changeAndCompare(int seed) {
    Random random = new Random(seed);
    RandomJobs jobs = new RandomJobs(random);
    String cluster = "stats-random-" + seed;
    ZoneId zone = setZone(cluster, ZoneId.of(RandomJobs.ZONES.get(seed % RandomJobs.ZONES.size())));
    for (int step = 0; step < STEPS; step++) {
      int change = random.nextInt(16);
      switch (change) {
        case 0, 1, 2 -> zone = setZone(cluster, ZoneId.of(jobs.oneOf(RandomJobs.ZONES)));
        case 3, 4 -> write(cluster, JUDGE_OTHERWISE.formatted(random.nextInt(10)));
        case 5 -> evaluate(cluster, jobs.oneOf(List.of("", "&from=2026-01", "&to=2025-12")));
        case 6 -> attach(cluster, jobs.oneOf(RandomJobs.USERS), "p" + step);
        default -> api.store(cluster, jobs.file());
      }
      compare(cluster, zone, "seed " + seed + ", step " + step + ", change " + change);
      compareGroups(cluster, jobs.oneOf(GROUPINGS), random);
    }
    evaluate(cluster, "");
    compare(cluster, zone, "seed " + seed + ", judged again");
  }

  private void compare(String cluster, ZoneId zone, String when) {
    List<JsonNode> jobs = Recount.counted(api.verdicts(cluster));
    String base = "/clusters/" + cluster;
    assertThat(
            served("user", RandomJobs.USERS.stream().map(user -> base + "/users/" + user).toList()))
        .as(when)
        .isEqualTo(Recount.months(jobs, "user", zone));
    assertThat(
            served(
                "account",
                RandomJobs.ACCOUNTS.stream()
                    .map(account -> base + "/accounts/" + account)
                    .toList()))
        .as(when)
        .isEqualTo(Recount.months(jobs, "account", zone));
    assertThat(served("cluster", List.of(base)))
        .as(when)
        .isEqualTo(Recount.months(jobs, "cluster", zone));
    Map<String, String> total = Recount.of(jobs);
    assertThat(Recount.figuresIn(api.get(base + "/stats/total").is(200).json()))
        .as(when)
        .isEqualTo(total);
    total.keySet().stream().filter(name -> !total.get(name).equals("0")).forEach(figuresSeen::add);
  }

  /** The period begins and ends near the end of a job, or days or months away from one. */
  private void compareGroups(String cluster, String by, Random random) {
    List<JsonNode> jobs = Recount.counted(api.verdicts(cluster));
    if (jobs.isEmpty()) {
      return;
    }
    List<Instant> bounds =
        random
            .ints(2, 0, jobs.size())
            .mapToObj(index -> Recount.end(jobs.get(index)))
            .map(end -> end.plusSeconds(SHIFTS.get(random.nextInt(SHIFTS.size()))))
            .sorted()
            .toList();
    Map<String, Map<String, String>> expected =
        jobs.stream()
            .filter(job -> !Recount.end(job).isBefore(bounds.get(0)))
            .filter(job -> Recount.end(job).isBefore(bounds.get(1)))
            .collect(
                groupingBy(
                    job -> job.get(by).toString(), collectingAndThen(toList(), Recount::of)));
    String route =
        "/clusters/%s/stats/groups?by=%s&from=%s&to=%s"
            .formatted(cluster, by, bounds.get(0), bounds.get(1));
    assertThat(
            api.get(route)
                .is(200)
                .json()
                .get("items")
                .valueStream()
                .collect(toMap(row -> row.get("name").toString(), Recount::figuresIn)))
        .as(route)
        .isEqualTo(expected);
  }

  private Map<String, Map<String, String>> served(String field, List<String> owners) {
    Map<String, Map<String, String>> rows = new TreeMap<>();
    for (String owner : owners) {
      for (JsonNode row : api.get(owner + "/stats").is(200).json().get("items")) {
        rows.put(
            row.get(field).asString() + " " + row.get("month").asString(), Recount.figuresIn(row));
      }
    }
    return rows;
  }

  private ZoneId setZone(String cluster, ZoneId zone) {
    api.json("PUT", "/clusters/" + cluster, "{\"timezone\": \"" + zone + "\"}").is(200);
    return zone;
  }

  private void evaluate(String cluster, String period) {
    String id =
        api.post("/evaluations?cluster=" + cluster + period, "")
            .is(202)
            .json()
            .get("id")
            .asString();
    String state =
        Api.eventually(
            () -> api.get("/evaluations/" + id).json().get("state").asString(),
            now -> !now.equals("running"));
    assertThat(state).isEqualTo("done");
  }

  private void attach(String cluster, String user, String project) {
    api.json(
            "PUT",
            "/clusters/" + cluster + "/users/" + user + "/attributes",
            "{\"project\": \"" + project + "\"}")
        .is(204);
    Api.eventually(
        () -> read(cluster, "select id from stale_job where cluster = :cluster"), List::isEmpty);
  }

  /**
   * The rows of the table itself. In jsonb, 2 and 2.0 print differently, so the hours are rounded.
   */
  private List<String> stored(String cluster) {
    return read(
        cluster,
        """
        select cast(to_jsonb(user_stat) - 'cluster' || jsonb_build_object(
          'waste_core_hours', round(waste_core_hours, 20), 'waste_gpu_hours', round(waste_gpu_hours, 20)) as text)
        from user_stat where cluster = :cluster order by user_name, month
        """);
  }

  private List<String> read(String cluster, String sql) {
    return sql(cluster, sql).mapValue(String.class).all().collectList().block();
  }

  private void write(String cluster, String sql) {
    service.bean(Clusters.class).locked(cluster, locked -> sql(cluster, sql).then()).block();
  }

  private DatabaseClient.GenericExecuteSpec sql(String cluster, String sql) {
    return service.bean(DatabaseClient.class).sql(sql).bind("cluster", cluster);
  }

  private static void sideBySide(int count, IntConsumer work) {
    Flux.range(0, count)
        .flatMap(
            each ->
                Mono.fromRunnable(() -> work.accept(each)).subscribeOn(Schedulers.boundedElastic()))
        .blockLast();
  }
}
