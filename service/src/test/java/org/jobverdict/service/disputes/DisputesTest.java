package org.jobverdict.service.disputes;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DisputesTest {
  private static final String COMMENT = "{\"comment\": \"It waited for a licence.\"}";
  private static final String JOBS =
      """
      JobID|User|Account|State|Submit|End|Elapsed|NCPUS|TotalCPU
      1|u1|bio|COMPLETED|2026-01-01T00:00:00|2026-01-02T00:00:00|01:00:00|8|00:01.000
      1|u1|bio|COMPLETED|2026-03-01T00:00:00|2026-03-02T00:00:00|01:00:00|8|00:01.000
      2|u1|bio|COMPLETED|2026-03-01T00:00:00|2026-03-02T00:00:00|01:00:00|8|08:00:00
      """;

  private final Api admin = Api.admin(TestService.shared());
  private final Api owner = admin.as("user", "u1");

  @Test
  void anAcceptedDisputeExcusesThatRunAloneUntilItIsRejected() {
    String cluster = "/clusters/disputed";
    admin.store("disputed", JOBS);
    String dispute =
        cluster
            + "/disputes/"
            + owner
                .json("POST", cluster + "/jobs/1/disputes", COMMENT)
                .is(201)
                .json()
                .get("id")
                .asString();
    assertThat(owner.get(cluster + "/jobs/1").json().get("outcome").asString())
        .isEqualTo("inefficient");

    JsonNode decision =
        admin
            .as("support", "")
            .json("POST", dispute + "/accept", "{\"answer\": \"Agreed.\"}")
            .is(200)
            .json();
    admin.store("disputed", JOBS);

    assertThat(owner.get(cluster + "/jobs/1").json().at("/excuse/id").asString())
        .isEqualTo("accepted-dispute");
    assertThat(owner.get(cluster + "/jobs/1?submit=2026-01-01").json().get("outcome").asString())
        .isEqualTo("inefficient");
    assertThat(owner.get(dispute).json().get("answer").asString()).isEqualTo("Agreed.");
    assertThat(decision.at("/test/rule").asString()).isEqualTo("no-cpu-use");
    assertThat(
            admin
                .post("/rule-sets/active/backtest?cluster=disputed", "")
                .json()
                .get("changed")
                .asInt())
        .isZero();
    assertThat(admin.get("/rule-usage?cluster=disputed&format=csv").lines())
        .anyMatch(line -> line.startsWith("no-cpu-use,") && line.endsWith(",2,2,1,1"))
        .anyMatch(line -> line.startsWith("accepted-dispute,") && line.endsWith(",1,0,0,0"));

    admin.send("POST", dispute + "/reject", BodyPublishers.noBody()).is(200);
    assertThat(owner.get(cluster + "/jobs/1").json().get("outcome").asString())
        .isEqualTo("inefficient");
  }

  @Test
  void onlyTheOwnerDisputesAndOnlyAnAccusationAndOnlyOnceAtATime() {
    String cluster = "/clusters/contested";
    admin.store("contested", JOBS);
    admin.json("PUT", cluster + "/accounts/bio/leaders", "{\"leaders\": [\"u9\"]}").is(200);
    Api stranger = admin.as("user", "u2");

    stranger.json("POST", cluster + "/jobs/1/disputes", COMMENT).problem(404);
    admin.as("user", "u9").json("POST", cluster + "/jobs/1/disputes", COMMENT).problem(403);
    owner.json("POST", cluster + "/jobs/2/disputes", COMMENT).problem(409);
    owner.json("POST", cluster + "/jobs/1/disputes", "{\"comment\": \" \"}").problem(422);
    String id =
        owner
            .json("POST", cluster + "/jobs/1/disputes", COMMENT)
            .is(201)
            .json()
            .get("id")
            .asString();
    owner.json("POST", cluster + "/jobs/1/disputes", COMMENT).problem(409);

    assertThat(owner.ids(cluster + "/disputes?status=open")).containsExactly(id);
    assertThat(stranger.ids(cluster + "/disputes")).isEmpty();
    stranger.get(cluster + "/disputes/" + id).problem(404);
    owner.post(cluster + "/disputes/" + id + "/accept", "").problem(403);
  }
}
