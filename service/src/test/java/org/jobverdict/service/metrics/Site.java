package org.jobverdict.service.metrics;

import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.service.Api.eventually;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.JobStore;
import org.jobverdict.service.sources.SourceStatuses;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

/** One cluster of the shared service, with two sources that a test fills. */
final class Site {
  /** Long enough ago that nobody waits for its series. */
  static final Instant PAST = Instant.parse("2026-03-02T08:00:00Z");

  final TestService service = TestService.shared();
  final Api api = Api.admin(service);
  final HeldSeries pushed = service.bean(HeldSeries.Pushed.class);
  final HeldSeries outside = service.bean(HeldSeries.Outside.class);
  final String name;

  /** Set while the scheduler is held, so that a test need not wait for its turns. */
  private static volatile boolean byHand;

  Site(String name) {
    this.name = name;
  }

  static void holdScheduler(boolean held) {
    DatabaseClient database = TestService.shared().bean(DatabaseClient.class);
    String move =
        "update scheduled_tasks set execution_time = now() + interval '%d hours', version = version + 1 where task_name = 'measure-jobs' and not picked";
    eventually(
        () -> database.sql(move.formatted(held ? 1 : 0)).fetch().rowsUpdated().block(),
        moved -> moved == 1);
    byHand = held;
  }

  static Instant ago(long seconds) {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).minusSeconds(seconds);
  }

  /** A job of the user with its id, such as u7. Accounting has no figures of it. */
  JobRecord.Builder job(int id, String nodes, JobState state, Instant start, long seconds) {
    JobRecord.Builder job = JobRecord.builder(name, "" + id);
    job.user = "u" + id;
    job.partition = "main";
    job.state = state;
    job.started = true;
    job.submit = start;
    job.start = start;
    job.end = state.finished() ? start.plusSeconds(seconds) : null;
    job.elapsedSeconds = seconds;
    job.nodeList = nodes;
    job.nodeCount = HostList.expand(nodes).size();
    job.cores = 4 * job.nodeCount;
    job.gpus = 0;
    return job;
  }

  static NodeShare share(String node, List<Integer> coreIds, List<String> gpuIds) {
    return new NodeShare(node, coreIds.size(), gpuIds.size(), gpuIds, null, 4, null, coreIds, 1);
  }

  /** From an answer that lists metrics. */
  static JsonNode metric(JsonNode answer, String name) {
    return answer
        .get("metrics")
        .valueStream()
        .filter(metric -> metric.get("name").asString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** A job that ran for an hour in the past. */
  JobRecord.Builder finished(int id, String nodes) {
    return job(id, nodes, JobState.COMPLETED, PAST, 3600);
  }

  void store(JobRecord.Builder... jobs) {
    List<JobRecord> records = Stream.of(jobs).map(JobRecord.Builder::build).toList();
    service
        .bean(Clusters.class)
        .createdAndLocked(name, cluster -> service.bean(JobStore.class).add(cluster, records))
        .block();
  }

  Api.Answer get(String path) {
    return api.get("/clusters/" + name + path);
  }

  JsonNode json(String path) {
    return get(path).is(200).json();
  }

  String outcome(int id) {
    return json("/jobs/" + id).get("outcome").asString();
  }

  JsonNode awaitOutcome(int id, String outcome) {
    return await(
        () -> json("/jobs/" + id), verdict -> verdict.get("outcome").asString().equals(outcome));
  }

  /** How many rows the cluster has in a table. */
  long rows(String table) {
    return service
        .bean(DatabaseClient.class)
        .sql("select count(*) from " + table + " where cluster = :cluster")
        .bind("cluster", name)
        .map(row -> row.get(0, Long.class))
        .one()
        .block();
  }

  <T> T await(Supplier<T> question, Predicate<T> wanted) {
    return eventually(
        () -> {
          if (byHand) {
            service
                .bean(Arrivals.class)
                .match()
                .then(service.bean(Measuring.class).takeSome())
                .block();
          }
          return question.get();
        },
        wanted);
  }

  void awaitRest() {
    await(() -> rows("series_arrival") + rows("measurement_due"), waiting -> waiting == 0);
  }

  /** The last error of a source, or "". */
  String error(HeldSeries source) {
    return service.bean(SourceStatuses.class).all().block().stream()
        .filter(status -> status.cluster().equals(name) && status.source().equals(source.name()))
        .map(status -> requireNonNullElse(status.error(), ""))
        .findFirst()
        .orElse("");
  }
}
