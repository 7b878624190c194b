package org.jobverdict.service.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.ServiceState;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.web.Gzip;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

class NodesTest {
  private static final String DAY = "2025-03-02T";

  private final TestService service = TestService.shared();
  private final Api api = Api.admin(service);

  /** An interval as {@link MinuteRecount#intervals} spells it. */
  static String line(JsonNode interval) {
    List<String> state = new ArrayList<>(List.of(interval.get("state").asString()));
    interval.get("flags").forEach(flag -> state.add(flag.asString()));
    return interval.get("from").asString()
        + " "
        + interval.get("to").asString()
        + " "
        + String.join(
            "|",
            String.join(" ", state),
            interval.get("reason").stringValue(""),
            String.join(
                ",", interval.get("partitions").valueStream().map(JsonNode::asString).toList()),
            interval.get("source").asString());
  }

  /** Each line is nodes, partition, state and reason. */
  private static String sinfo(String... lines) {
    return "NODELIST|PARTITION|STATE|REASON\n" + String.join("\n", lines) + "\n";
  }

  private JsonNode send(String cluster, String at, String text) {
    return api.post("/clusters/" + cluster + "/snapshots?at=" + at, text).is(200).json();
  }

  /** Every item, a few at a time. */
  private List<JsonNode> paged(String path) {
    List<JsonNode> items = new ArrayList<>();
    String cursor = "";
    while (cursor != null) {
      JsonNode page =
          api.get(
                  "/clusters/"
                      + path
                      + (path.contains("?") ? "&" : "?")
                      + "limit=3&cursor="
                      + cursor)
              .is(200)
              .json();
      page.get("items").forEach(items::add);
      cursor = page.get("next").stringValue(null);
    }
    return items;
  }

  private List<String> table(String path, String... fields) {
    return paged(path).stream()
        .map(
            item ->
                String.join(
                    " ",
                    Stream.of(fields)
                        .map(field -> item.required(field).toString().replace("\"", ""))
                        .toList()))
        .toList();
  }

  /** Sends a story in some order. */
  static void tell(Api api, String cluster, Story story, Random random) {
    String path = "/clusters/" + cluster + "/snapshots?at=";
    for (Object delivery : story.shuffled(random)) {
      if (delivery instanceof Story.Poll poll) {
        api.post(path + Story.time(poll.at()), poll.text()).is(200);
      } else if (delivery instanceof Story.EventList list) {
        api.post(path + Story.time(list.at()) + "&from=" + Story.time(list.from()), list.text())
            .is(200);
      }
    }
  }

  @Test
  void anyOrderOfSnapshotsGivesTheIntervalsAndOutagesOfARecount() {
    for (int seed = 0; seed < Integer.getInteger("stories", 3); seed++) {
      Random random = new Random(seed);
      Story story = Story.of(random, 5, 10);
      MinuteRecount recount = new MinuteRecount(story);
      for (String order : List.of("a", "b")) {
        String cluster = "story-" + seed + order;
        tell(api, cluster, story, random);
        for (String node : recount.nodes()) {
          assertThat(paged(cluster + "/nodes/" + node + "/intervals"))
              .map(NodesTest::line)
              .as(cluster)
              .isEqualTo(recount.intervals(node));
        }
        assertThat(paged(cluster + "/outages"))
            .map(item -> Api.JSON.treeToValue(item, Outage.class))
            .as(cluster)
            .containsExactlyInAnyOrderElementsOf(recount.outages());
      }
    }
  }

  @Test
  void showsStatesByNodeAndPartitionAtAnyTimeAndCountsOverTime() {
    JsonNode answer =
        send(
            "shown",
            DAY + "10:00:00Z",
            sinfo(
                "a[1-2]|cpu|allocated|none",
                "a2|gpu|allocated|none",
                "b1|gpu|idle|none",
                "b2|gpu|maint|none"));
    assertThat(
            Stream.of("nodes", "allocated", "idle", "down", "other")
                .map(name -> answer.get(name).asInt()))
        .containsExactly(4, 2, 1, 0, 1);
    send(
        "shown",
        DAY + "11:00:00Z",
        "REASON               USER      TIMESTAMP           NODELIST\nbad disk             root      2025-03-02T10:58:00 b1\n");

    assertThat(
            table(
                "shown/nodes?at=" + DAY + "11:30",
                "node",
                "partitions",
                "available",
                "reason",
                "from",
                "to"))
        .containsExactly(
            "a1 [cpu] true null 2025-03-02T10:00:00Z 2025-03-02T12:00:00Z",
            "a2 [cpu,gpu] true null 2025-03-02T10:00:00Z 2025-03-02T12:00:00Z",
            "b1 [gpu] false bad disk 2025-03-02T11:00:00Z 2025-03-02T13:00:00Z",
            "b2 [gpu] false null 2025-03-02T10:00:00Z 2025-03-02T12:00:00Z");
    assertThat(
            table(
                "shown/nodes?partition=gpu&group=idle&group=other&at=" + DAY + "10:30",
                "node",
                "state"))
        .containsExactly("b1 idle", "b2 maintenance");
    assertThat(api.get("/clusters/shown/nodes/a1").is(200).json().get("state").isNull()).isTrue();
    assertThat(
            table(
                "shown/partitions?at=" + DAY + "11:30",
                "partition",
                "nodes",
                "allocated",
                "down",
                "other",
                "unavailable"))
        .containsExactly("cpu 2 2 0 0 0", "gpu 3 1 1 1 2");
    assertThat(
            table("shown/node-counts?step=PT45M", "at", "allocated", "idle", "down", "unobserved"))
        .containsExactly(
            "2025-03-02T10:00:00Z 2 1 0 0",
            "2025-03-02T10:45:00Z 2 1 0 0",
            "2025-03-02T11:30:00Z 2 0 1 0",
            "2025-03-02T12:15:00Z 0 0 1 3");
    assertThat(
            table(
                "shown/outages?node=b%5B1-9%5D&partition=gpu",
                "node", "to", "seenUntil", "startSeen"))
        .containsExactly("b1 null 2025-03-02T11:00:00Z true", "b2 null 2025-03-02T10:00:00Z false");
    assertThat(
            service
                .bean(NodeHistory.class)
                .partitions("shown", Story.START, Story.time(900))
                .block())
        .isEqualTo(Map.of("cpu", List.of("a1", "a2"), "gpu", List.of("a2", "b1", "b2")));
  }

  @Test
  void namesWhatIsUnknownOrWrongInAQuestion() {
    send("asked", DAY + "10:00:00Z", sinfo("a1|cpu|idle|none"));
    for (String unknown :
        List.of(
            "nodes/zz",
            "nodes/zz/intervals",
            "nodes?node=zz",
            "outages?partition=zz",
            "service-intervals?service=zz",
            "snapshots/zz")) {
      assertThat(api.get("/clusters/asked/" + unknown).problem(404)).contains("\"zz\"");
    }
    for (String wrong :
        List.of(
            "node-counts?step=PT0S",
            "node-counts?step=hour",
            "nodes?node=a%5B1-999999999%5D",
            "nodes?group=up",
            "service-intervals?service=",
            "outages?cursor=eA")) {
      assertThat(api.get("/clusters/asked/" + wrong).problem(400))
          .startsWith(wrong.replaceAll(".*\\?|=.*", ""));
    }
  }

  @Test
  void aSnapshotWithoutATimeIsThePresentState() {
    send("present", "", sinfo("a1|cpu|down|fan"));
    send("present", "", sinfo("a1|cpu|idle|none"));
    assertThat(table("present/nodes", "node", "state", "reason")).containsExactly("a1 idle null");
  }

  @Test
  void pollsThatChangeNothingWriteNoNodesRowAndPlainOnesKeepTheReason() {
    send("steady", DAY + "10:00:00Z", sinfo("a[01-40]|cpu|idle|none", "b1|cpu|drained|fan"));
    List<String> before = versions("steady");
    send("steady", DAY + "10:05:00Z", "NODELIST|STATE\na[01-40]|idle\nb1|drained\n");
    send("steady", DAY + "10:10:00Z", sinfo("a[01-40]|cpu|idle|none", "b1|cpu|drained|fan"));

    assertThat(versions("steady")).hasSize(41 + 41 + 1 + 1).isEqualTo(before);
    assertThat(table("steady/nodes/b1/intervals", "reason", "to"))
        .containsExactly("fan 2025-03-02T12:10:00Z");
  }

  private List<String> versions(String cluster) {
    return Flux.just("node_state", "node_partitions", "node_condition", "node_reason")
        .concatMap(
            table ->
                service
                    .bean(DatabaseClient.class)
                    .sql("select xmin::text from " + table + " where cluster = :cluster")
                    .bind("cluster", cluster)
                    .mapValue(String.class)
                    .all())
        .collectList()
        .block();
  }

  @Test
  void rawSnapshotsAreKeptOnceUntilTheyExpireAndALateOneStillFindsItsPlace() {
    String text = sinfo("a1|cpu|idle|none");
    String id =
        api.send(
                "POST",
                "/clusters/raw/snapshots?at=" + DAY + "10:00:00Z",
                BodyPublishers.ofByteArray(Gzip.pack(text.getBytes(UTF_8))))
            .is(200)
            .json()
            .get("id")
            .asString();
    assertThat(send("raw", DAY + "10:00:00Z", text).get("id").asString()).isEqualTo(id);
    send("raw", DAY + "11:00:00Z", text);
    RawSnapshots raw = service.bean(RawSnapshots.class);
    raw.expire(Instant.now().plus(Duration.ofDays(6))).block();
    assertThat(table("raw/snapshots", "at", "parserVersion", "idle"))
        .containsExactly(
            "2025-03-02T11:00:00Z " + NodeReader.VERSION + " 1",
            "2025-03-02T10:00:00Z " + NodeReader.VERSION + " 1");
    assertThat(api.get("/clusters/raw/snapshots/" + id).is(200).response().body()).isEqualTo(text);

    raw.expire(Instant.now().plus(Duration.ofDays(8))).block();
    assertThat(api.get("/clusters/raw/snapshots/" + id).problem(404)).contains("expired");
    send("raw", DAY + "10:30:00Z", sinfo("a1|cpu|down|fan"));
    assertThat(table("raw/outages", "from", "to", "reason"))
        .containsExactly("2025-03-02T10:30:00Z 2025-03-02T11:00:00Z fan");
  }

  @Test
  void aRefusedSnapshotChangesNothing() {
    String path = "/clusters/refused/snapshots";
    byte[] packed = Gzip.pack(sinfo("a1|cpu|down|fan").getBytes(UTF_8));
    assertThat(api.post(path, "").problem(422)).contains("empty");
    assertThat(api.post(path, "JobID|User\n1|ann\n").problem(422)).contains("not a list of nodes");
    assertThat(api.post(path, sinfo("a1|cpu|down|fan") + "a2|cp").problem(422)).contains("cut off");
    assertThat(
            api.send("POST", path, BodyPublishers.ofByteArray(packed, 0, packed.length - 9))
                .problem(422))
        .contains("cut off");
    assertThat(api.post(path + "?at=2999-01-01", sinfo("a1|cpu|down|fan")).problem(400))
        .contains("ahead");
    assertThat(api.post(path + "?at=0226-03-02", sinfo("a1|cpu|down|fan")).problem(400))
        .startsWith("at");
    assertThat(
            api.post(path + "?from=1025-01-01", "NodeName|TimeStart|TimeEnd|State\n").problem(400))
        .startsWith("from");
    assertThat(api.post(path + "?from=2025-01-01", sinfo("a1|cpu|down|fan")).problem(400))
        .contains("sacctmgr");
    api.get("/clusters/refused").is(404);
  }

  @Test
  void reasonsWithoutStatesComeWithAWarning() {
    assertThat(send("reasons", "", "REASON NODELIST\nfan a1\n").get("warnings").toString())
        .contains("sinfo -R -l");
    assertThat(send("reasons", "", "REASON STATE NODELIST\nfan drng a1\n").get("warnings"))
        .isEmpty();
  }

  @Test
  void aServiceNamedAfterAPathHasAHistory() {
    api.json(
            "POST",
            "/clusters/paths/services",
            "{\"services\": [{\"name\": \"Disk /scratch\", \"state\": 2}]}")
        .is(200);

    assertThat(table("paths/service-intervals?service=Disk%20/scratch", "name", "state"))
        .containsExactly("Disk /scratch critical");
  }

  @Test
  void servicesAreKeptAsIntervalsInAnyOrder() {
    for (String report :
        List.of(
            "11:00 OK 0.5",
            "10:00 ok 0.5",
            "10:30 2 9",
            "10:45 critical 9",
            "11:30 ok 0.5",
            "15:00 warning null")) {
      String[] words = report.split(" ");
      api.json(
              "POST",
              "/clusters/monitored/services?at=" + DAY + words[0],
              "{\"services\": [{\"name\": \"lustre\", \"state\": \"%s\", \"load\": %s}]}"
                  .formatted(words[1], words[2]))
          .is(200);
    }
    api.json(
            "POST",
            "/clusters/monitored/services?at=" + DAY + "15:00",
            "{\"services\": [{\"name\": \"login\", \"state\": 0}]}")
        .is(200);

    assertThat(table("monitored/service-intervals?service=lustre", "state", "load", "from", "to"))
        .containsExactly(
            "ok 0.5 2025-03-02T10:00:00Z 2025-03-02T10:30:00Z",
            "critical 9.0 2025-03-02T10:30:00Z 2025-03-02T11:00:00Z",
            "ok 0.5 2025-03-02T11:00:00Z 2025-03-02T13:30:00Z",
            "warning null 2025-03-02T15:00:00Z 2025-03-02T17:00:00Z");
    assertThat(table("monitored/services?at=" + DAY + "10:50", "name", "state"))
        .containsExactly("login null", "lustre critical");
    assertThat(
            service
                .bean(NodeHistory.class)
                .services("monitored", Story.time(640), Story.time(650))
                .collectList()
                .block())
        .containsExactly(
            new ServiceState("lustre", "critical", 9.0, Story.time(630), Story.time(660)));
    assertThat(
            api.json(
                    "POST",
                    "/clusters/monitored/services",
                    "{\"services\": [{\"name\": \"x\", \"state\": \"fine\"}]}")
                .problem(422))
        .startsWith("services[0].state");
    assertThat(
            api.json("POST", "/clusters/monitored/services", "{\"services\": [null]}").problem(422))
        .startsWith("services[0].name");
  }
}
