package org.jobverdict.service.series;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.series.Sender.START;
import static org.jobverdict.service.series.Sender.lines;
import static org.jobverdict.service.series.Sender.points;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.web.Gzip;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.test.web.reactive.server.WebTestClient;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

class WriteRoutesTest {
  private static final String LOAD = "system,host=n1 load1=2 " + START;

  private final TestService service = TestService.shared();
  private final String token = service.token(Role.INGEST);

  /** Gzipped and in chunks, as Telegraf sends. */
  private WebTestClient.ResponseSpec stream(String path, byte[] packed) {
    return service
        .anonymous()
        .post()
        .uri(path)
        .header("Authorization", Answer.basic("telegraf", token))
        .header("Content-Type", "text/plain; charset=utf-8")
        .header("Content-Encoding", "gzip")
        .body(Flux.just(packed), byte[].class)
        .exchange();
  }

  @Test
  void takesWhatTelegrafSendsAtItsStart() {
    Sender sender = new Sender(service, "push-start");
    assertThat(
            sender
                .post(
                    "/query", Answer.basic("telegraf", token), "q=CREATE+DATABASE+%22push-start%22")
                .is(200)
                .body())
        .isEqualTo("{\"results\":[{\"statement_id\":0}]}");
    sender.post("/query", "Token " + token, "q=SELECT+*+FROM+cpu").isProblem(400, "Only q=CREATE");
    Answer.to(service, "GET /ping", null, null).is(204);

    stream(
            "/write?db=push-start&consistency=any",
            Gzip.pack((LOAD + "000000000\nswap,host=n1 used=1i").getBytes(UTF_8)))
        .expectStatus()
        .isNoContent();
    assertThat(points(sender.read("n1", 0, 9, 1).get("load"))).containsExactly("0 2.0 2.0 2.0");
    Api.admin(service).get("/clusters/push-start").is(200);
    assertThat(sender.status("series").get("dataUpTo").asString())
        .isEqualTo("2025-03-01T10:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({"ns,000000000", "us,000000", "u,000000", "ms,999", "s,''"})
  void timesComeInAnyPrecision(String precision, String digits) {
    Sender sender = new Sender(service, "push-" + precision);
    sender
        .post(
            "/api/v2/write?org=&bucket=" + sender.cluster() + "/autogen&precision=" + precision,
            "Token " + token,
            LOAD + digits)
        .is(204);
    assertThat(points(sender.read("n1", 0, 9, 1).get("load"))).containsExactly("0 2.0 2.0 2.0");
  }

  @Test
  void signsInAsInfluxDbDoesButOnlyHere() {
    Sender sender = new Sender(service, "push-access");
    String password = "a long password";
    Api.admin(service)
        .json(
            "POST",
            "/logins",
            "{\"name\": \"pusher\", \"role\": \"ingest\", \"password\": \"" + password + "\"}")
        .is(201);
    String path = "/write?db=push-access";
    for (String proof :
        List.of(
            Answer.basic("pusher", password),
            "Token pusher:" + password,
            "Token x:" + token,
            "Bearer " + token,
            Answer.basic("x", service.adminToken()))) {
      sender.post(path, proof, "").is(204);
    }
    sender.post(path + "&u=x&p=" + token, null, "").is(204);
    sender.post(path, Answer.basic("x", "jv_" + "0".repeat(64)), "").is(401);
    sender.post(path, "Token " + service.token(Role.PORTAL), "").is(403);
    Answer.to(service, "GET /api/v1/me?p=" + token, null, null).is(401);
    Answer.to(service, "GET /api/v1/me", "Token " + token, null).is(401);
  }

  @Test
  void telegrafIsRefusedInWordsThatMakeItKeepItsBatch() {
    Map.of("jv_" + "0".repeat(64), 401, service.token(Role.PORTAL), 403)
        .forEach(
            (wrong, status) -> {
              Answer answer =
                  Answer.to(
                      service,
                      "POST /write?db=push-kept",
                      "Token " + wrong,
                      LOAD,
                      "User-Agent",
                      "Telegraf/1.30.0 Go/1.22");
              assertThat(answer.is(status).body()).matches("[A-Z].*");
            });
  }

  @Test
  void aBusyAnswerIsOneThatTelegrafRetries() {
    Sender sender = new Sender(service, "push-busy");
    for (int guess = 0; guess < 5; guess++) {
      sender.post("/write?db=push-busy", Answer.basic("guesser", "wrong"), "").is(401);
    }
    sender.post("/write?db=push-busy", Answer.basic("guesser", "wrong"), "").isProblem(503, "wait");
  }

  @Test
  void badLinesAreReportedAndTheRestAreKept() {
    Sender sender = new Sender(service, "push-bad");
    String text =
        String.join(
            "\n",
            "system,host=n1",
            LOAD,
            "system,host=n1 load1=-4 " + START,
            "system load1=1",
            "system,host=n1 load1=1 5",
            "system,host=n1 load1=1 9000000000000000000",
            "system,host=n\0 load1=1",
            "x");
    JsonNode answer =
        sender.send(text).isProblem(400, "partial write: line 1: there are no fields").json();
    assertThat(answer.get("error").asString())
        .isEqualTo(answer.get("message").asString())
        .contains(
            "line 3: \"load1=-4\" gives no possible value of load (host \"n1\")",
            "line 4: there is no tag host",
            "line 5: the time is before 1990",
            "line 6: the time is over an hour ahead",
            "2 more lines are bad");
    assertThat(points(sender.read("n1", -9, 9, 1).get("load"))).containsExactly("0 2.0 2.0 2.0");

    sender.send(LOAD.replace("n1", "n2")).is(204);
    assertThat(sender.status("series-lines").get("error").asString()).contains("line 1");
    assertThat(sender.status("series").get("state").asString()).isEqualTo("ok");
    sender.send(LOAD).is(204);
    assertThat(sender.status("series-lines").get("state").asString()).isEqualTo("ok");
  }

  @Test
  void aWriteThatCannotBeReadIsRefusedWhole() {
    Sender sender = new Sender(service, "push-refused");
    sender.post("/write", "Token " + token, LOAD).isProblem(400, "db must name the cluster");
    sender.post("/write?db=a%20b", "Token " + token, LOAD).isProblem(400, "cannot name a cluster");
    sender
        .post("/write?db=push-refused&precision=d", "Token " + token, LOAD)
        .isProblem(400, "precision");
    assertThat(sender.status("series-lines").get("error").asString()).contains("precision");
    byte[] huge = Gzip.pack(new byte[WriteRoutes.MAX_BYTES + 1]);
    stream("/write?db=push-refused", huge).expectStatus().isEqualTo(413);
    stream("/write?db=push-refused", Arrays.copyOf(huge, 100)).expectStatus().isEqualTo(422);
  }

  @Test
  void aNodeCannotMakeSeriesWithoutEnd() {
    Sender sender = new Sender(service, "push-flood");
    sender.send(tasks(0, 80_000)).is(204);
    sender
        .send(tasks(80_000, 130_000) + "\nsystem,host=n2 load1=1 " + START)
        .isProblem(400, "node \"n1\" is past the limit");
    sender.send(tasks(7, 8).replace("value=1", "value=2")).is(204);
    assertThat(points(sender.read("n1", 0, 3000, 1).get("memory")))
        .containsExactly("1800 2048.0 2048.0 2048.0");
    assertThat(sender.read("n2", 0, 9, 1)).containsOnlyKeys("load");
  }

  private static String tasks(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(job -> "RSS,job=" + job + ",step=0,task=0,host=n1 value=1 " + (START + 1800))
        .collect(Collectors.joining("\n"));
  }

  @Test
  void twoJobsOnOneNodeGetDifferentVerdictsWhicheverComesFirst() {
    Sender sender = new Sender(service, "push-shared");
    Api api = Api.admin(service);
    String job =
        """
        {"id": "%s", "user": "u", "state": "COMPLETED", "start": %d, "elapsedSeconds": 1800, "cores": 2, "gpus": 0, \
        "allocation": [{"node": "cn01", "coreIds": %s}]}
        """;
    api.store("push-shared", job.formatted("busy", START, "[0, 1]"));
    assertThat(api.get("/clusters/push-shared/jobs/busy").json().get("outcome").asString())
        .isEqualTo("unknown");

    StringBuilder text =
        new StringBuilder(lines(0, 1800, at -> "system,host=cn01.example.org load1=2,n_cpus=4i"));
    for (String cpu : List.of("cpu0", "cpu1", "cpu2", "cpu3", "cpu-total")) {
      double user = cpu.equals("cpu-total") ? 48.5 : cpu.matches("cpu[01]") ? 96.5 : 0.5;
      String line =
          "cpu,cpu="
              + cpu
              + ",host=cn01.example.org usage_iowait=0,usage_system=0.5,usage_user="
              + user
              + ",usage_idle="
              + (99.5 - user);
      text.append(lines(0, 1800, at -> line));
    }
    sender.send(text.toString()).is(204);
    api.store("push-shared", job.formatted("idle", START, "[2, 3]"));

    assertThat(sender.verdict("busy").get("outcome").asString()).isEqualTo("efficient");
    assertThat(sender.verdict("idle").get("conclusion").asString()).isEqualTo("no-cpu-use");
  }
}
