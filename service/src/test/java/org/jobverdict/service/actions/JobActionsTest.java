package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.ExplanationJson;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.ServedVerdicts;
import org.jobverdict.service.mail.Letter;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.mail.Postbox;
import org.jobverdict.service.metrics.MetricView;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

/** Job 1 ran twice, and its second run was warned and cancelled. Job 2 was only rehearsed on. */
class JobActionsTest {
  private static final TestService SERVICE = TestService.shared();
  private static final Api API = Api.admin(SERVICE);
  private static final String CLUSTER = "job-actions";
  private static final String JOBS = "/clusters/" + CLUSTER + "/jobs";
  private static final String NAME = "\"actions\":[]";
  private static final Instant START = Instant.parse("2025-03-02T00:00:00Z");

  @BeforeAll
  static void act() {
    API.store(
        CLUSTER,
        """
        JobID|User|Account|State|Submit|Start|Elapsed|NCPUS|JobName
        1|told|team|REQUEUED|2025-03-01T00:00:00|2025-03-01T00:00:00|01:00:00|4|first
        2|told|team|COMPLETED|2025-03-02T00:00:00|2025-03-02T00:00:00|05:00:00|4|other
        1|told|team|CANCELLED|2025-03-02T00:00:00|2025-03-02T00:00:00|02:00:00|4|x\
        """
            + NAME
            + "\n");
    Outbox outbox = SERVICE.bean(Outbox.class);
    long mail =
        outbox
            .add(
                new Letter(
                    CLUSTER, "test", CLUSTER, "told", "idle", Map.of("sender", "admin"), null))
            .block();
    Api.eventually(() -> outbox.find(mail).block(), sent -> sent.accepted() != null);
    add("1", "warning", true, "null");
    add("1", "warning", false, "" + mail);
    add("1", "refusal", false, "null");
    add("1", "cancellation", false, "null");
    add("2", "cancellation", true, "null");
  }

  private static void add(String job, String kind, boolean rehearsal, String mail) {
    MetricView cpu =
        new MetricView(
            "cpu", 0.25, 0.0, 1.5, null, null, false, "series", 1, true, "pushed", 10, null);
    Evidence evidence =
        new Evidence(
            START,
            START.plusSeconds(3600),
            START.plusSeconds(3590),
            List.of(cpu),
            "7",
            "inefficient",
            "Idle",
            "Work.",
            "unknown",
            null);
    SERVICE
        .bean(DatabaseClient.class)
        .sql(
            """
            insert into action (cluster, job_id, submit, start, user_name, policy, policy_version, kind, rehearsal, happened, detail, conclusion, evidence, mail)
            values (:cluster, :job, :start, :start, 'told', 'idle', 3, :kind, :rehearsal, :start, 'Done.', 'no-cpu-use', :evidence, %s)
            """
                .formatted(mail))
        .bindValues(
            Map.of(
                "cluster",
                CLUSTER,
                "job",
                job,
                "start",
                START,
                "kind",
                kind,
                "rehearsal",
                rehearsal,
                "evidence",
                Api.JSON.writeValueAsString(evidence)))
        .then()
        .block();
  }

  private static List<String> kinds(JsonNode answer) {
    return answer
        .required("actions")
        .valueStream()
        .map(each -> each.get("kind").asString())
        .toList();
  }

  private static JsonNode firstEventAfter(String id) {
    return Api.JSON.readTree(
        SERVICE
            .client(Role.PORTAL)
            .get()
            .uri("/api/v1/clusters/" + CLUSTER + "/verdicts?id=1&state=CANCELLED")
            .accept(MediaType.TEXT_EVENT_STREAM)
            .header("Last-Event-ID", id)
            .exchange()
            .returnResult(String.class)
            .getResponseBody()
            .blockFirst(Duration.ofMinutes(1)));
  }

  @Test
  void everyRouteGivesTheRunsOwnWarningsAndCancellation() {
    JsonNode verdict = API.get(JOBS + "/1").is(200).json();

    assertThat(kinds(verdict)).containsExactly("warning", "cancellation");
    assertThat(verdict.at("/actions/0/policy").asString()).isEqualTo("idle");
    assertThat(verdict.get("name").asString()).isEqualTo("x" + NAME);
    assertThat(API.get(JOBS).json().get("items"))
        .map(each -> kinds(each).size())
        .containsExactly(0, 2, 0);
    assertThat(API.verdicts(CLUSTER)).map(Api.JSON::readTree).contains(verdict);
    assertThat(API.get(JOBS + "/1/explanation").is(200).json().get("verdict")).isEqualTo(verdict);
    assertThat(firstEventAfter("0")).isEqualTo(verdict);
    assertThat(kinds(API.get(JOBS + "/1/explanation?submit=2025-03-01").is(200).json())).isEmpty();
  }

  @Test
  void announcedRunIsSentAgain() {
    Long last =
        SERVICE
            .bean(DatabaseClient.class)
            .sql("select last_verdict from cluster where name = :name")
            .bind("name", CLUSTER)
            .map(row -> row.get(0, Long.class))
            .one()
            .block();
    JsonNode stats = API.get("/clusters/" + CLUSTER + "/users/told/stats/2025-03").is(200).json();

    SERVICE
        .bean(Clusters.class)
        .locked(CLUSTER, locked -> SERVICE.bean(ServedVerdicts.class).announce(CLUSTER, "1", START))
        .block();

    assertThat(kinds(firstEventAfter("" + last))).hasSize(2);
    assertThat(API.get("/clusters/" + CLUSTER + "/users/told/stats/2025-03").json())
        .isEqualTo(stats);
  }

  @Test
  void ownerSeesMeasurementsRulesAndTheMailAsItWasSent() {
    Api owner = API.as("user", "told");
    JsonNode full = owner.get(JOBS + "/1/explanation/full").is(200).json();

    List<ExplainedAction> actions = ExplanationJson.readActions(full);

    assertThat(actions)
        .map(ExplainedAction::kind)
        .containsExactly("warning", "refusal", "cancellation");
    ExplainedAction warning = actions.get(0);
    assertThat(warning.policyVersion()).isEqualTo(3);
    assertThat(warning.window())
        .isEqualTo(
            new ExplainedAction.JudgedWindow(
                START,
                START.plusSeconds(3600),
                START.plusSeconds(3590),
                "7",
                "inefficient",
                "Idle",
                "Work.",
                List.of(
                    new ExplainedAction.WindowMetric("cpu", 0.25, 1.5, false, 1, true, "pushed"))));
    Postbox.Received received = Postbox.shared().messages("told").get(0);
    assertThat(warning.mail().subject()).isEqualTo(received.subject());
    assertThat(warning.mail().text().strip()).isEqualTo(received.text().strip());
    assertThat(warning.mail().accepted()).isNotNull();
    assertThat(ExplanationJson.read(full).verdict().job().id()).isEqualTo("1");
    assertThat(ExplanationJson.readActions(owner.get(JOBS + "/1/explanation").json()))
        .isEqualTo(actions);
  }

  @Test
  void leaderSeesWhatWasDoneButNotTheMail() {
    API.json("PUT", "/clusters/" + CLUSTER + "/accounts/team/leaders", "{\"leaders\": [\"lead\"]}")
        .is(200);

    for (String route : List.of("/1/explanation", "/1/explanation/full")) {
      assertThat(
              ExplanationJson.readActions(API.as("user", "lead").get(JOBS + route).is(200).json()))
          .hasSize(2)
          .allMatch(action -> action.mail() == null && action.window() != null);
      API.as("user", "stranger").get(JOBS + route).problem(404);
    }
  }
}
