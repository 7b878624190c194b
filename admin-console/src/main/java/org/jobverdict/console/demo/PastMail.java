package org.jobverdict.console.demo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.console.demo.InventedSeries.CLUSTER;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.sample.DemoYear;
import org.jobverdict.sample.YearJob;
import org.jobverdict.service.actions.Evidence;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.metrics.RecentWindow;
import org.jobverdict.service.metrics.RecentWindows;
import org.jobverdict.service.serve.Server;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The year's digests, warnings and cancellations. The API cannot send mail in the past, so their
 * rows are written here; the measurements and the words come from the service's rules and
 * templates.
 */
record PastMail(Client api, DemoYear year, Server server) {
  private static final String POLICY = "idle-gpus";
  private static final int ARMED_VERSION = 2;
  private static final int WARNINGS = 2;
  private static final Duration HOUR = Duration.ofHours(1);
  private static final List<Integer> DIGEST_DAYS_BEFORE_TALK = List.of(21, 7);

  void record() {
    api.post("/policies/" + POLICY + "/arm", Map.of());
    api.post("/policies/" + POLICY + "/disarm", Map.of());
    year.cancelled().forEach(this::cancel);
    for (DemoYear.Consultation talk : year.consultations()) {
      DIGEST_DAYS_BEFORE_TALK.forEach(
          days ->
              digest(talk.user(), Instant.ofEpochSecond(talk.time()).minus(Duration.ofDays(days))));
    }
  }

  private void digest(String user, Instant at) {
    for (JsonNode draft :
        api.items(Client.CLUSTER + "/digests/weekly?user=" + user + "&at=" + at)) {
      Instant end = Instant.parse(draft.path("to").asString());
      long mail = mail("digest", user, null, end.plus(Duration.ofHours(9)), draft.path("values"));
      server
          .bean(DatabaseClient.class)
          .sql(
              "insert into digest (template, user_name, cluster, period_from, period_to, mail) values ('digest', :user, :cluster, :from, :to, :mail)")
          .bind("user", user)
          .bind("cluster", CLUSTER)
          .bind("from", Instant.parse(draft.path("from").asString()))
          .bind("to", end)
          .bind("mail", mail)
          .then()
          .block();
    }
  }

  private void cancel(YearJob invented) {
    JobRecord job =
        requireNonNull(
                server.bean(StoredRuns.class).withIds(CLUSTER, List.of(invented.id())).blockFirst())
            .job();
    Instant start = Instant.ofEpochSecond(invented.start());
    Instant deadline = start.plus(HOUR.multipliedBy(WARNINGS + 1));
    for (int step = 1; step <= WARNINGS + 1; step++) {
      RecentWindow window =
          requireNonNull(
              server
                  .bean(RecentWindows.class)
                  .judgePast(job, step * HOUR.toSeconds(), HOUR)
                  .block());
      Conclusion problem = requireNonNull(window.verdict().conclusion());
      Map<String, Object> values = new HashMap<>();
      values.put("user", invented.user());
      values.put("job", job.id());
      values.put("name", requireNonNullElse(job.name(), ""));
      values.put("policy", "Idle GPUs");
      values.put("problem", problem.title());
      values.put("advice", problem.advice());
      values.put("window", "1 hour");
      values.put("until", time(window.to()));
      values.put("link", "");
      values.put("measurements", List.of(Map.of("metric", "GPU use", "value", "0.0 %")));
      boolean warning = step <= WARNINGS;
      values.putAll(
          warning
              ? Map.of(
                  "second",
                  step > 1,
                  "last",
                  step == WARNINGS,
                  "cancelAfter",
                  time(deadline),
                  "keepLink",
                  "[private link]")
              : Map.of("warned", time(start.plus(HOUR))));
      String kind = warning ? "warning" : "cancellation";
      long mail = mail(kind, invented.user(), POLICY, window.to(), values);
      String detail =
          warning
              ? "Warning %d of %d under the policy Idle GPUs.".formatted(step, WARNINGS)
              : "Cancelled under the policy Idle GPUs.";
      action(job, kind, detail, window, mail, warning ? deadline : null);
    }
  }

  private void action(
      JobRecord job,
      String kind,
      String detail,
      RecentWindow window,
      long mail,
      @Nullable Instant deadline) {
    Conclusion problem = requireNonNull(window.verdict().conclusion());
    String outcome = window.verdict().outcome().word();
    Evidence evidence =
        new Evidence(
            window.from(),
            window.to(),
            window.measuredUntil(),
            window.metrics(),
            window.verdict().ruleSet(),
            outcome,
            problem.title(),
            problem.advice(),
            outcome,
            problem.id());
    Instant start = requireNonNull(job.start());
    server
        .bean(DatabaseClient.class)
        .sql(
            """
            insert into action (cluster, job_id, submit, start, user_name, policy, policy_version, kind, rehearsal,
              happened, detail, conclusion, evidence, mail, cancel_after, cores, gpus, seconds_left)
            values (:cluster, :job, :submit, :start, :user, :policy, :version, :kind, false,
              :time, :detail, :conclusion, :evidence, :mail, :deadline, :cores, :gpus, :left)
            """)
        .bind("cluster", CLUSTER)
        .bind("job", job.id())
        .bind("submit", requireNonNull(job.submit()))
        .bind("start", start)
        .bind("user", requireNonNull(job.user()))
        .bind("policy", POLICY)
        .bind("version", ARMED_VERSION)
        .bind("kind", kind)
        .bind("time", window.to())
        .bind("detail", detail)
        .bind("conclusion", problem.id())
        .bind("evidence", server.bean(JsonMapper.class).writeValueAsString(evidence))
        .bind("mail", mail)
        .bind("deadline", deadline == null ? Parameters.in(Instant.class) : deadline)
        .bind("cores", requireNonNull(job.cores()))
        .bind("gpus", requireNonNull(job.gpus()))
        .bind(
            "left",
            requireNonNull(job.timeLimitSeconds())
                - Duration.between(start, window.to()).toSeconds())
        .then()
        .block();
  }

  private long mail(
      String template, String user, @Nullable String policy, Instant time, Object values) {
    JsonNode all = JsonMapper.shared().<ObjectNode>valueToTree(values).put("cluster", CLUSTER);
    JsonNode filled = api.post("/mail-templates/" + template + "/preview", Map.of("values", all));
    return requireNonNull(
        server
            .bean(DatabaseClient.class)
            .sql(
                """
                insert into mail (key, template, cluster, user_name, policy, state, queued, accepted, tries, address, subject, body)
                values (gen_random_uuid(), :template, :cluster, :user, :policy, 'accepted', :time, :time, 1, :address, :subject, :body)
                returning id
                """)
            .bind("template", template)
            .bind("cluster", CLUSTER)
            .bind("user", user)
            .bind("policy", Parameters.in(R2dbcType.VARCHAR, policy))
            .bind("time", time)
            .bind("address", user + "@example.org")
            .bind("subject", filled.path("subject").asString())
            .bind("body", filled.path("text").asString())
            .mapValue(Long.class)
            .one()
            .block());
  }

  private static String time(Instant time) {
    return Words.time(time, ZoneOffset.UTC) + " UTC";
  }
}
