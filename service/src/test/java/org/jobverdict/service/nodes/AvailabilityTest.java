package org.jobverdict.service.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AvailabilityTest {
  private static final String EVENTS =
      """
      Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User
      c||2023-06-01T00:00:00|Unknown||Cluster Registered TRES|
      c|a1|2024-02-01T00:00:00|2024-02-03T00:00:00|DOWN|=fan|root(0)
      c|a2|2024-12-31T00:00:00|Unknown|DRAIN|disk, again|root(0)
      """;
  private static final long DAY = 86_400;

  private final Api api = Api.admin(TestService.shared());

  private JsonNode get(String path) {
    return api.get("/clusters/" + path).is(200).json();
  }

  private void send(String cluster, String at, String... lines) {
    api.post(
            "/clusters/" + cluster + "/snapshots?at=" + at,
            "NODELIST|PARTITION|STATE\n" + String.join("\n", lines) + "\n")
        .is(200);
  }

  @Test
  void equalsARecountWithIncidents() {
    for (int seed = 0; seed < Integer.getInteger("stories", 3); seed++) {
      Random random = new Random(1000 + seed);
      Story story = Story.of(random, 5, 10);
      String cluster = "available-" + seed;
      NodesTest.tell(api, cluster, story, random);
      for (IncidentNote note : story.incidents()) {
        ObjectNode incident =
            Api.JSON
                .createObjectNode()
                .put("reason", note.reason())
                .put("title", note.title())
                .put("severity", note.severity())
                .put("from", note.from().toString())
                .put("to", Objects.toString(note.to(), null))
                .put("nodes", note.nodes().isEmpty() ? null : String.join(",", note.nodes()));
        api.json("POST", "/clusters/" + cluster + "/incidents", incident.toString()).is(201);
      }
      int from = random.nextInt(200);
      int to = 600 + random.nextInt(300);
      String path = cluster + "/availability?from=" + Story.time(from) + "&to=" + Story.time(to);
      MinuteRecount recount = new MinuteRecount(story);
      JsonNode whole = get(path);
      recount.check(whole, from, to, null);
      assertThat(whole.get("partitions")).isNotEmpty();
      for (JsonNode row : whole.get("partitions")) {
        String partition = row.get("partition").asString();
        ObjectNode alone = (ObjectNode) get(path + "&partition=" + partition);
        recount.check(alone, from, to, partition);
        assertThat(row).isEqualTo(alone.without(List.of("partitions", "reasons")));
      }
    }
  }

  @Test
  void aYearKnownOnlyFromEventsCountsTheNodesThatHadNone() {
    api.post("/clusters/past/snapshots?from=2024-01-01&at=2025-01-01", EVENTS).is(200);
    send("past", "2025-01-01", "a[1-3]|cpu|idle", "a4|gpu|idle");
    send("past", "2025-03-01", "a[1-3]|cpu|idle", "a4|gpu|idle", "bought|gpu|idle");
    String year = "?from=2024-01&to=2024-12";

    JsonNode figures = get("past/availability" + year);
    assertThat(figures.get("nodes").asInt()).isEqualTo(4);
    assertThat(figures.get("observedSeconds").asLong()).isEqualTo(4 * 366 * DAY);
    assertThat(figures.get("overallPercent").asDouble()).isEqualTo(99.795082);
    assertThat(figures.get("meanTimeToRepairSeconds").asDouble()).isEqualTo(1.5 * DAY);
    assertThat(
            get("past/availability/months" + year)
                .get("items")
                .valueStream()
                .map(month -> month.get("unavailableSeconds").asLong() / DAY))
        .containsExactly(0L, 2L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 1L);
    assertThat(
            get("past/availability/nodes" + year + "&partition=cpu")
                .get("items")
                .valueStream()
                .map(node -> node.get("node").asString() + " " + node.get("outages")))
        .containsExactly("a1 1", "a2 1", "a3 0");
    assertThat(get("past/availability" + year + "&node=a2").get("unavailableSeconds").asLong())
        .isEqualTo(DAY);
    assertThat(get("past/nodes/a1?at=2024-02-02").get("source").asString()).isEqualTo("events");
    assertThat(get("past/partitions?at=2024-02-02").at("/items/0/down").asInt()).isEqualTo(1);

    assertThat(api.get("/clusters/past/availability" + year, "Accept", "text/csv").is(200).lines())
        .hasSize(4)
        .satisfies(
            lines ->
                assertThat(lines.get(0))
                    .startsWith("cluster,partition,node,from,to,nodes,overallPercent,"))
        .endsWith(
            "past,gpu,,2024-01-01T00:00:00Z,2025-01-01T00:00:00Z,1,100,100,0,0,,,31622400,31622400,0,0,0,0,,");
    assertThat(
            api.get("/clusters/past/availability/reasons" + year + "&format=csv").is(200).lines())
        .containsExactly(
            "source,reason,group,unavailableSeconds,percent,outages",
            "slurm,'=fan,,172800,66.666667,1",
            "slurm,\"disk, again\",,86400,33.333333,1");
  }

  @Test
  void aListOfEventsWithoutItsStartSaysWhatWasAssumed() {
    JsonNode answer = api.post("/clusters/assumed/snapshots?at=2025-01-01", EVENTS).is(200).json();
    assertThat(answer.get("from").asString()).isEqualTo("2024-02-01T00:00:00Z");
    assertThat(answer.get("warnings").toString()).contains("every event since 2024-02-01");
    assertThat(api.post("/clusters/assumed/snapshots?at=2020-01-01", EVENTS).problem(422))
        .contains("after the time of the list");
  }

  @Test
  void timeThatIsUnobservedOrYetToComeIsNeitherUpNorDown() {
    api.json("PUT", "/clusters/fresh", "{\"timezone\": \"UTC\"}").is(200);
    assertThat(get("fresh/availability").get("overallPercent").isNull()).isTrue();

    send("fresh", Instant.now().minusSeconds(600).toString(), "a1|cpu|down");
    assertThat(get("fresh/availability?to=2999-01").get("unavailableSeconds").asLong())
        .isBetween(600L, 900L);
    JsonNode before = get("fresh/availability?from=2020-01-01&to=2020-01-02");
    assertThat(before.get("overallPercent").isNull()).isTrue();
    assertThat(before.get("unobservedSeconds").asLong()).isEqualTo(DAY);
  }
}
