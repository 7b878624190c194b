package org.jobverdict.service.digests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A cluster of the shared service. Its jobs lie in the future, where no round of the service's own
 * finds them.
 */
record Site(String cluster) {
  /** A Monday, just when the digests of the week before are due. */
  static final Instant MONDAY = Instant.parse("2080-03-11T09:00:00Z");

  static final String END = "2080-03-06T12:00:00Z";

  static final Api ADMIN = Api.admin(TestService.shared());

  /** A completed job of 10 hours that ended at {@link #END}. */
  static ObjectNode job(Object id, String user, int cores, double cpu) {
    return Api.JSON
        .createObjectNode()
        .put("id", id.toString())
        .put("user", user)
        .put("state", "COMPLETED")
        .put("end", END)
        .put("elapsedSeconds", 36_000)
        .put("cores", cores)
        .put("gpus", 0)
        .putPOJO("metrics", Map.of("cpu", cpu));
  }

  static void sql(String statement) {
    TestService.shared().bean(DatabaseClient.class).sql(statement).then().block();
  }

  Site store(ObjectNode... jobs) {
    JsonNode answer =
        ADMIN.store(
            cluster, Arrays.stream(jobs).map(Object::toString).collect(Collectors.joining("\n")));
    assertThat(answer.get("problems")).isEmpty();
    return this;
  }

  void round(Instant now, String... more) {
    String[] pairs =
        Stream.concat(
                Stream.of("clusters=" + cluster, "weekly=true", "monthly=true"), Stream.of(more))
            .toArray(String[]::new);
    TestService.shared().bean(Rounds.class).make(Given.settings(pairs), now).block();
  }

  /** What is in the outbox, as template and user. */
  List<String> mails() {
    return TestService.shared()
        .bean(DatabaseClient.class)
        .sql(
            "select concat_ws(' ', template, user_name) as mail from mail where cluster = :cluster order by 1")
        .bind("cluster", cluster)
        .map(row -> row.get("mail", String.class))
        .all()
        .collectList()
        .block();
  }

  List<JsonNode> preview(String query) {
    return ADMIN
        .get("/clusters/" + cluster + "/digests/" + query)
        .is(200)
        .json()
        .get("items")
        .valueStream()
        .toList();
  }

  /** An incident that excuses nobody. */
  String incident(String from, String to, String nodes) {
    ObjectNode body =
        Api.JSON
            .createObjectNode()
            .put("reason", "login-node-trouble")
            .put("title", "Slow logins")
            .put("severity", "info")
            .put("from", from)
            .put("to", to)
            .put("nodes", nodes);
    return ADMIN
        .json("POST", "/clusters/" + cluster + "/incidents", body.toString())
        .is(201)
        .json()
        .get("id")
        .asString();
  }

  void breaker(String opened, String closed) {
    sql("delete from breaker where cluster = '" + cluster + "'");
    sql(
        "insert into breaker (cluster, open, opened, cause, closed) values ('%s', %s, '%s', 'idle', %s)"
            .formatted(
                cluster, closed == null, opened, closed == null ? null : "'" + closed + "'"));
  }
}
