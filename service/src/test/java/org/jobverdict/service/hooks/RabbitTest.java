package org.jobverdict.service.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.Api.eventually;

import com.rabbitmq.client.Connection;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.Daemon;
import org.jobverdict.service.TestService;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.http.HttpHeaders;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.web.reactive.function.client.WebClient;
import tools.jackson.databind.JsonNode;

/** The script, a real RabbitMQ and a service that starts beside it. */
class RabbitTest {
  private static final int AMQP = Daemon.freePort();
  private static final int MANAGEMENT = Daemon.freePort();
  private static final String URL = "amqp://127.0.0.1:" + AMQP;
  private static final String KEY = "jobverdict.clusters.mq.rabbitmq.";
  private static final String DOWN_KEY = "jobverdict.clusters.down.rabbitmq.url";
  private static final Broker BROKER =
      new Broker("mq", new Broker.Settings(URL, "guest", null, null));

  @TempDir static Path dir;
  private static Daemon epmd;
  private static Daemon rabbit;
  private static TestService service;
  private static Api api;

  /** It holds a port on which nothing listens. */
  private static Socket deaf;

  @BeforeAll
  static void start() throws Exception {
    // The one on the PATH would change to another user.
    String server = Daemon.require("/usr/lib/rabbitmq/bin/rabbitmq-server");
    int names = Daemon.freePort();
    Path log = dir.resolve("log");
    String mapper = Daemon.require("epmd");
    epmd = Daemon.start(names, log, Map.of(), mapper, "-address", "127.0.0.1", "-port", "" + names);
    deaf = new Socket();
    deaf.bind(new InetSocketAddress("127.0.0.1", 0));
    CompletableFuture<TestService> starting =
        CompletableFuture.supplyAsync(
            () -> TestService.start(KEY + "url=" + URL, DOWN_KEY + "=" + downUrl()));
    try {
      rabbit = Daemon.start(AMQP, log, environment(names), server);
    } finally {
      service = starting.join();
    }
    api = Api.admin(service);
    awaitState("ok");
  }

  private static String downUrl() {
    return "amqp://127.0.0.1:" + deaf.getLocalPort();
  }

  private static Map<String, String> environment(int names) throws Exception {
    String settings = "management.tcp.ip = 127.0.0.1\nmanagement.tcp.port = " + MANAGEMENT + "\n";
    Map<String, String> environment = new HashMap<>();
    environment.put("HOME", "" + dir);
    environment.put("ERL_EPMD_PORT", "" + names);
    Map.of(
            "NODENAME",
            "rabbit@localhost",
            "NODE_IP_ADDRESS",
            "127.0.0.1",
            "NODE_PORT",
            AMQP,
            "DIST_PORT",
            Daemon.freePort(),
            "MNESIA_BASE",
            dir,
            "LOG_BASE",
            dir,
            "CONFIG_FILE",
            Files.writeString(dir.resolve("rabbitmq.conf"), settings),
            "ENABLED_PLUGINS_FILE",
            Files.writeString(dir.resolve("plugins"), "[rabbitmq_management]."),
            "SERVER_ADDITIONAL_ERL_ARGS",
            "+sbwt none +sbwtdcpu none +sbwtdio none -kernel inet_dist_use_interface {127,0,0,1}")
        .forEach((key, value) -> environment.put("RABBITMQ_" + key, "" + value));
    return environment;
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable each : new AutoCloseable[] {service, rabbit, epmd, deaf}) {
      if (each != null) {
        each.close();
      }
    }
  }

  private static JsonNode awaitState(String state) {
    return awaitState("mq", state);
  }

  private static JsonNode awaitState(String cluster, String state) {
    return eventually(
        () -> api.get("/sources?cluster=" + cluster).json().path("items"),
        all -> status(all).path("state").asString("").equals(state));
  }

  private static JsonNode status(JsonNode all) {
    return all.valueStream()
        .filter(each -> each.get("source").asString().equals("rabbitmq"))
        .findAny()
        .orElseThrow();
  }

  private static void publish(String message) throws Exception {
    try (Connection connection = BROKER.connect()) {
      connection.createChannel().basicPublish("", BROKER.queue(), null, message.getBytes(UTF_8));
    }
  }

  private static void publishStart(String id) throws Exception {
    publish(Hook.message(Instant.now(), "prolog_slurmctld", id));
  }

  private static void awaitJob(String id) {
    eventually(() -> api.get("/clusters/mq/jobs/" + id).response(), got -> got.statusCode() == 200);
  }

  @Test
  void aBrokerThatIsDownShowsInStatusAndHealth() {
    assertThat(status(awaitState("down", "failing")).get("error").asString())
        .contains(downUrl(), DOWN_KEY);
    eventually(
        () -> Answer.to(service, "GET /actuator/health", null, null).is(200).json(),
        health -> health.get("status").asString().equals("DEGRADED"));
  }

  @Test
  void hooksThroughRabbitMqAndSeriesGiveAVerdictWithoutAccounting() throws Exception {
    Hook hook =
        Hook.with(
            dir,
            "cluster=mq",
            "rabbitmq_url=http://127.0.0.1:" + MANAGEMENT,
            "rabbitmq_login=guest:guest");
    Instant start = Instant.now().minusSeconds(3 * 3600);
    StringBuilder lines = new StringBuilder();
    for (int minute = -2; minute < 125; minute++) {
      long time = start.getEpochSecond() + 60L * minute;
      lines.append("nvidia_smi,host=n1,index=0 utilization_gpu=95i " + time + "\n");
      lines.append("nvidia_smi,host=n1,index=1 utilization_gpu=0i " + time + "\n");
    }
    Answer.toAdmin(service, "POST /write?db=mq&precision=s", lines.toString()).is(204);

    for (String gpu : List.of("0", "1")) {
      hook.send(start, Hook.variables("prolog_slurmctld", "1" + gpu));
      hook.send(start, Hook.variables("prolog_slurmd", "1" + gpu, "SLURM_JOB_GPUS=" + gpu));
      hook.send(start.plusSeconds(7200), Hook.variables("epilog_slurmctld", "1" + gpu));
    }

    assertThat(measured("11").get("conclusion").asString()).isEqualTo("no-gpu-use");
    assertThat(measured("10").at("/usage/gpuPercent").asDouble()).isEqualTo(95);
    assertThat(measured("10").get("conclusion").isNull()).isTrue();
  }

  private static JsonNode measured(String id) {
    return eventually(
        () -> api.get("/clusters/mq/jobs/" + id).json(),
        run -> run.path("end").isString() && run.at("/usage/gpuPercent").isNumber());
  }

  @Test
  void nonsenseIsRejectedAndHoldsNothingUp() throws Exception {
    publish("nonsense");
    assertThat(status(awaitState("failing")).get("error").asString()).contains("\"nonsense\"");

    publishStart("20");

    awaitJob("20");
    awaitState("ok");
  }

  @Test
  void aMessageThatMeetsAnOutageIsStoredLater() throws Exception {
    DatabaseClient database = service.bean(DatabaseClient.class);
    database
        .sql(
            """
            create function disk_full() returns trigger language plpgsql
              as 'begin raise disk_full; end';
            create trigger disk_full before insert on job_event execute function disk_full()
            """)
        .then()
        .block();
    try {
      publishStart("30");
      assertThat(status(awaitState("failing")).get("error").asString())
          .contains("stays in the queue");
    } finally {
      database.sql("drop function disk_full cascade").then().block();
    }

    awaitJob("30");
  }

  @Test
  void aDeletedQueueAndAClosedConnectionAreMadeAgain() throws Exception {
    try (Connection connection = BROKER.connect()) {
      connection.createChannel().queueDelete(BROKER.queue());
    }
    eventually(() -> check("guest").detail(), detail -> detail.contains("consumers: 1"));
    Instant before = Instant.now();

    WebClient.create("http://127.0.0.1:" + MANAGEMENT)
        .delete()
        .uri("/api/connections/username/guest")
        .header("Authorization", "Basic " + HttpHeaders.encodeBasicAuth("guest", "guest", UTF_8))
        .retrieve()
        .toBodilessEntity()
        .block();
    eventually(
        () -> status(awaitState("ok")).get("lastFailure").asString(),
        failure -> Instant.parse(failure).isAfter(before));
    publishStart("40");

    awaitJob("40");
  }

  @Test
  void theCheckSaysWhatToFix() {
    assertThat(check("guest").ok()).isTrue();
    Finding refused = check("hunter2");
    assertThat(refused.fix()).contains(KEY + "user and password");
    assertThat(refused.toString()).doesNotContain("hunter2");
    MockEnvironment elsewhere = new MockEnvironment().withProperty(KEY + "url", URL + "/nowhere");
    assertThat(new BrokerCheck().run(elsewhere).get(0).fix()).contains("virtual host");
  }

  private static Finding check(String password) {
    return new BrokerCheck()
        .run(
            new MockEnvironment()
                .withProperty(KEY + "url", URL)
                .withProperty(KEY + "password", password))
        .get(0);
  }
}
