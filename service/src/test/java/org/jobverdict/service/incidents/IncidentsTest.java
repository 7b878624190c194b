package org.jobverdict.service.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class IncidentsTest {
  private static final String COOLING =
      """
      {"reason": "cooling-failure", "title": "Rack 3 is too hot", "severity": "critical",
       "from": "2026-03-02T10:00:00Z", "nodes": "cn[01-03], cn02"}
      """;

  private final Api admin = Api.admin(TestService.shared());

  private static String with(String members) {
    ObjectNode body = (ObjectNode) Api.JSON.readTree(COOLING);
    return body.setAll((ObjectNode) Api.JSON.readTree("{" + members + "}")).toString();
  }

  private String create(String cluster, String members) {
    return admin
        .json("POST", "/clusters/" + cluster + "/incidents", with(members))
        .is(201)
        .json()
        .get("id")
        .asString();
  }

  @Test
  void anIncidentIsEditedClosedAndDeletedWithItsHistory() {
    Api support = admin.as("support", "");
    JsonNode made = support.json("POST", "/clusters/noted/incidents", COOLING).is(201).json();
    String path = "/clusters/noted/incidents/" + made.get("id").asString();
    assertThat(made.get("nodes")).hasToString("[\"cn01\",\"cn02\",\"cn03\"]");
    assertThat(made.get("status").asString()).isEqualTo("confirmed");
    assertThat(made.get("group").asString()).isEqualTo("emergency");
    assertThat(made.get("to").isNull()).isTrue();

    support.json("PUT", path, ((ObjectNode) made).put("title", "Racks are hot").toString()).is(200);
    JsonNode edited =
        support
            .json("PATCH", path, "{\"nodes\": null, \"description\": \"A pump.\"}")
            .is(200)
            .json();
    assertThat(edited.get("nodes")).isEmpty();
    assertThat(edited.get("title").asString()).isEqualTo("Racks are hot");
    assertThat(support.json("PATCH", path, "{\"status\": \"dismissed\"}").problem(422))
        .startsWith("status:");
    support.send("POST", path + "/dismiss", BodyPublishers.noBody()).problem(409);
    assertThat(support.json("POST", path + "/close", "{\"to\": \"2026-03-01\"}").problem(422))
        .startsWith("to:");
    support.json("POST", path + "/close", "{\"to\": \"2026-03-02T12:00:00Z\"}").is(200);
    assertThat(support.send("POST", path + "/close", BodyPublishers.noBody()).problem(409))
        .contains("2026-03-02T12:00:00Z");
    admin.get(path.replace("noted", "other")).problem(404);
    support.send("DELETE", path, BodyPublishers.noBody()).is(204);

    admin.get(path).problem(404);
    assertThat(admin.ids("/clusters/noted/incidents")).isEmpty();
    JsonNode history = admin.get(path + "/history").is(200).json().get("items");
    assertThat(history.valueStream().map(event -> event.get("action").asString()))
        .containsExactly("delete", "close", "edit", "edit", "create");
    assertThat(history.at("/3/changes"))
        .hasToString("{\"title\":{\"old\":\"Rack 3 is too hot\",\"new\":\"Racks are hot\"}}");
    assertThat(admin.get("/audit?action=incidents.delete&format=csv").lines())
        .anyMatch(line -> line.endsWith("cooling-failure on noted: Racks are hot"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "reason": "coling-failure"            | reason   | Did you mean "cooling-failure"?
          "reason": null                        | reason   | is missing
          "title": " "                          | title    | is missing
          "title": "a\\nb"                      | title    | one line
          "severity": "bad"                     | severity | info, warning, critical
          "from": "yesterday"                   | from     | is not a time
          "from": {}                            | from     | must be a text
          "to": "2026-03-02T09:59:59Z"          | to       | lies before from
          "to": "+99999-01-01T00:00:00Z"        | to       | is not a time
          "nodes": "cn[01-"                     | nodes    | unbalanced brackets
          "nodes": "cn[9-1]"                    | nodes    | runs backwards
          "nodes": [""]                         | nodes    | host list
          "nodes": "cn[1-999999999999]"         | nodes    | 200,000
          "nodes": "r[1-9999]n[1-9999]"         | nodes    | 200,000
          """)
  void aFaultIsRefusedByItsFieldAndLeavesNothing(String members, String field, String words) {
    Api.Answer answer = admin.json("POST", "/clusters/misnoted/incidents", with(members));
    assertThat(answer.problem(422)).startsWith(field + ": ").contains(words);
    assertThat(answer.json().get("field").asString()).isEqualTo(field);
    admin.get("/clusters/misnoted").problem(404);
  }

  @Test
  void aTimeWithoutZoneIsInThatOfTheCluster() {
    admin.json("PUT", "/clusters/noted-berlin", "{\"timezone\": \"Europe/Berlin\"}");
    String id = create("noted-berlin", "\"from\": \"2026-03-02 10:00\", \"to\": \"2026-03-03\"");
    JsonNode incident = admin.get("/clusters/noted-berlin/incidents/" + id).json();
    assertThat(incident.get("from").asString()).isEqualTo("2026-03-02T09:00:00Z");
    assertThat(incident.get("to").asString()).isEqualTo("2026-03-02T23:00:00Z");
  }

  @Test
  void theListIsFilteredAndPagedByStart() {
    String march = create("listed", "\"to\": \"2026-03-03\"");
    String open =
        create("listed", "\"from\": \"2026-01-01\", \"reason\": \"education\", \"nodes\": []");
    String april = create("listed", "\"from\": \"2026-04-01\", \"nodes\": [\"gpu1\"]");
    String list = "/clusters/listed/incidents?";

    assertThat(admin.ids(list + "status=confirmed")).containsExactly(april, march, open);
    assertThat(admin.ids(list + "status=suggested")).isEmpty();
    assertThat(admin.ids(list + "reason=education")).containsExactly(open);
    assertThat(admin.ids(list + "node=gpu[1-2]")).containsExactly(april, open);
    assertThat(admin.ids(list + "from=2026-03-03&to=2026-04-01")).containsExactly(open);
    String next = admin.get(list + "limit=2").json().get("next").asString();
    assertThat(admin.ids(list + "cursor=" + next)).containsExactly(open);
    assertThat(admin.get(list + "format=csv").lines()).hasSize(4);
    assertThat(admin.get(list + "reason=educaton").problem(400)).contains("\"education\"");
    admin.get(list + "cursor=AAAB").problem(400);
  }

  @Test
  void administratorsExtendTheTwentySixReasons() {
    List<JsonNode> builtIn =
        admin
            .get("/incident-reasons")
            .json()
            .get("items")
            .valueStream()
            .filter(reason -> reason.get("builtIn").asBoolean())
            .toList();
    assertThat(
            builtIn.stream()
                .collect(
                    Collectors.groupingBy(
                        reason -> reason.get("group").asString(), Collectors.counting())))
        .isEqualTo(Map.of("emergency", 9L, "mode-change", 8L, "maintenance", 9L));
    String flood =
        "{\"id\": \"flood\", \"group\": \"emergency\", \"title\": \"Water in the room\"}";
    admin.json("POST", "/incident-reasons", flood).is(201);
    admin.json("POST", "/incident-reasons", flood).problem(409);
    assertThat(
            admin.json("POST", "/incident-reasons", flood.replace("emergency", "odd")).problem(422))
        .startsWith("group:");
    String incident = create("flooded", "\"reason\": \"flood\"");

    admin.json("PATCH", "/incident-reasons/flood", "{\"title\": \"Flood\"}").is(200);
    admin.json("PATCH", "/incident-reasons/flood", "{\"group\": \"maintenance\"}").problem(409);
    admin.send("DELETE", "/incident-reasons/flood", BodyPublishers.noBody()).problem(409);
    admin.send("DELETE", "/incident-reasons/disk-work", BodyPublishers.noBody()).problem(409);
    admin
        .send("DELETE", "/clusters/flooded/incidents/" + incident, BodyPublishers.noBody())
        .is(204);
    admin.send("DELETE", "/incident-reasons/flood", BodyPublishers.noBody()).is(204);
    admin.json("POST", "/clusters/flooded/incidents", with("\"reason\": \"flood\"")).problem(422);
  }
}
