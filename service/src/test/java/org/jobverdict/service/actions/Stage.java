package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.Api.eventually;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.JobStore;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.mail.ByHand;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.mail.Postbox;
import org.jobverdict.service.metrics.RecentWindows;
import org.jobverdict.service.policies.Policies;
import org.jobverdict.service.settings.RunningInterval;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

/**
 * A cluster of the shared service, with its real database, rules and mail server, whose rounds a
 * test runs at times of its choosing. The policy has a window of 30 minutes and a grace period of
 * 20.
 */
final class Stage implements AutoCloseable {
  private static final AtomicInteger STAGES = new AtomicInteger();

  final TestService service = TestService.shared();
  final Api api = Api.admin(service);
  final String name = "stage-" + STAGES.incrementAndGet();
  final String user = "owner-of-" + name;
  final StagedSlurm slurm = new StagedSlurm();
  final List<JobRecord.Builder> jobs = new ArrayList<>();
  ActionSettings settings = bean(ActionSettings.class);
  Ledger ledger = bean(Ledger.class);

  /** An hour ahead, so that no window reaches back to another test's use of the switch. */
  Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(Duration.ofHours(1));

  Stage() {
    putOff("watch-running-jobs", 1);
    putOff("send-mail", 1);
    api.json("PUT", "/clusters/" + name, "{\"timezone\": \"Asia/Tokyo\"}").is(200);
    String policy =
        """
        {"id": "%1$s", "title": "Idle cores", "clusters": ["%1$s"], "conclusions": ["no-cpu-use"], "minimumRunTime": "PT30M",
         "window": "PT30M", "warnings": 1, "grace": "PT20M", "cancel": true, "ownerMayKeep": true}
        """;
    api.json("POST", "/policies", policy.formatted(name)).is(201);
  }

  private void putOff(String task, int hours) {
    String move =
        "update scheduled_tasks set execution_time = now() + interval '%d hours', version = version + 1 where task_name = '%s' and not picked";
    eventually(() -> sql(move.formatted(hours, task)), moved -> moved == 1);
  }

  <T> T bean(Class<T> type) {
    return service.bean(type);
  }

  long sql(String statement) {
    return bean(DatabaseClient.class).sql(statement).fetch().rowsUpdated().block();
  }

  void amend(String terms) {
    api.json("PATCH", "/policies/" + name, terms).is(200);
  }

  void arm() {
    api.json("POST", "/policies/" + name + "/arm", "{}").is(200);
  }

  /** The next job, numbered from 1, which has used its node like this for three hours. */
  JobRecord.Builder job(double percent) {
    JobRecord.Builder job = JobRecord.builder(name, Integer.toString(jobs.size() + 1));
    job.user = user;
    job.partition = "main";
    job.state = JobState.RUNNING;
    job.started = true;
    job.submit = now.minus(Duration.ofHours(3));
    job.start = job.submit;
    job.timeLimitSeconds = Duration.ofDays(1).toSeconds();
    job.nodeList = "n" + job.id;
    job.nodeCount = 1;
    job.cores = 1;
    job.gpus = 0;
    jobs.add(job);
    bean(Monitoring.class).report(name, job.nodeList, job.start, percent);
    return job;
  }

  /** The next job, whose core feeds a GPU that is used like this, as is its memory. */
  JobRecord.Builder gpuJob(double percent) {
    JobRecord.Builder job = job(100);
    job.gpus = 1;
    job.allocation =
        List.of(new NodeShare(job.nodeList, 1, 1, List.of("0"), null, 1, 1, List.of(), 1));
    Map.of("gpu", percent, "gpu-memory-bytes", percent * 1e8, "gpu-memory-total", 1e10)
        .forEach(
            (series, value) ->
                bean(Monitoring.class).report(name, job.nodeList, series, job.start, value));
    return job;
  }

  void report(int job, String series, double value) {
    bean(Monitoring.class).report(name, "n" + job, series, now, value);
  }

  void report(int job, double percent) {
    bean(Monitoring.class).report(name, "n" + job, now, percent);
  }

  void pass(int minutes) {
    now = now.plus(Duration.ofMinutes(minutes));
  }

  /** So many rounds, each ten minutes after the last, with their mail delivered. */
  void rounds(int count) {
    for (int i = 0; i < count; i++) {
      pass(10);
      round();
      deliver();
    }
  }

  void round() {
    watch().round(name).block();
  }

  /** The mail server's clock is the real one, so the time of acceptance is put right. */
  void deliver() {
    String mine = "update mail set %s where cluster = '" + name + "' and %s";
    for (int tries = 0; sql(mine.formatted("due = 'epoch'", "state = 'waiting'")) > 0; tries++) {
      assertThat(tries).as("tries to empty the outbox").isLessThan(100);
      ByHand.mailOne(service);
    }
    sql(mine.formatted("accepted = '" + now + "'", "accepted <= now() + interval '1 minute'"));
  }

  /** A new one each time, as after a restart, which sees the jobs as they are now. */
  Watch watch() {
    jobs.forEach(job -> job.elapsedSeconds = Duration.between(job.start, now).toSeconds());
    List<JobRecord> records = jobs.stream().map(JobRecord.Builder::build).toList();
    Clusters clusters = bean(Clusters.class);
    clusters.locked(name, cluster -> bean(JobStore.class).add(cluster, records)).block();
    Clock clock = Clock.fixed(now, ZoneOffset.UTC);
    Outbox outbox = bean(Outbox.class);
    Episodes episodes = bean(Episodes.class);
    Letters letters = bean(Letters.class);
    Policies policies = bean(Policies.class);
    RecentWindows windows = bean(RecentWindows.class);
    Steps steps =
        new Steps(
            clusters,
            policies,
            episodes,
            bean(Holds.class),
            ledger,
            outbox,
            letters,
            settings,
            new RunningInterval(Duration.ofMinutes(10)),
            clock);
    LastLook lastLook = new LastLook(windows, outbox, slurm, settings);
    Cancellations cancellations =
        new Cancellations(
            steps, lastLook, slurm, clusters, episodes, ledger, outbox, letters, clock);
    return new Watch(
        clusters,
        policies,
        bean(StoredRuns.class),
        windows,
        breakers(),
        episodes,
        steps,
        cancellations,
        settings);
  }

  Breakers breakers() {
    return new Breakers(
        bean(DatabaseClient.class),
        bean(Clusters.class),
        bean(Outbox.class),
        bean(AuditLog.class),
        settings,
        Clock.fixed(now, ZoneOffset.UTC));
  }

  Keeping keeping() {
    return new Keeping(
        bean(Actions.class),
        bean(Episodes.class),
        ledger,
        bean(Policies.class),
        bean(StoredRuns.class),
        bean(Clusters.class),
        bean(AuditLog.class),
        Clock.fixed(now, ZoneOffset.UTC));
  }

  /** Arms the policy and warns of an idle job 1, which the next round would cancel. */
  void warnedJob() {
    job(0);
    arm();
    rounds(2);
  }

  /** Those of its own policy, oldest first. */
  List<JsonNode> actions(int job) {
    List<JsonNode> actions =
        new ArrayList<>(
            api.get("/clusters/" + name + "/actions?policy=" + name + "&job=" + job)
                .is(200)
                .json()
                .get("items")
                .valueStream()
                .toList());
    Collections.reverse(actions);
    return actions;
  }

  /** Each action's kind, with its reason if it has one. */
  List<String> story(int job) {
    return actions(job).stream()
        .map(
            action ->
                (action.get("kind").asString() + " " + action.get("reason").asString("")).strip())
        .toList();
  }

  List<Postbox.Received> mails() {
    return Postbox.shared().messages(user);
  }

  long incident(String more) {
    String body =
        "{\"reason\": \"benchmarking\", \"title\": \"Trial\", \"severity\": \"info\", "
            + more
            + "}";
    return api.json("POST", "/clusters/" + name + "/incidents", body)
        .is(201)
        .json()
        .get("id")
        .asLong();
  }

  @Override
  public void close() {
    Postbox.shared().start();
    putOff("send-mail", 0);
    api.json("PUT", "/action-switch", "{\"stopped\": false}").is(200);
    api.json("DELETE", "/policies/" + name, "").is(204);
    bean(Monitoring.class).forget(name);
  }
}
