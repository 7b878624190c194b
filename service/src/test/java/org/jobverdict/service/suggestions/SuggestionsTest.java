package org.jobverdict.service.suggestions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.suggestions.Month.at;
import static org.jobverdict.service.suggestions.Site.event;
import static org.jobverdict.service.suggestions.Site.job;

import java.net.http.HttpRequest.BodyPublishers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.incidents.Incidents;
import org.jobverdict.service.nodes.NodeHistory;
import org.jobverdict.service.rulesets.RuleSets;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

class SuggestionsTest {
  private static List<String> lines(List<JsonNode> incidents) {
    return incidents.stream()
        .map(
            each ->
                "%s %s %s %d"
                    .formatted(
                        each.get("rule").asString(),
                        each.get("from").asString(),
                        each.get("to").asString(),
                        each.get("nodes").size()))
        .toList();
  }

  private static List<String> contents(List<JsonNode> incidents) {
    return incidents.stream()
        .map(
            each ->
                List.of("rule", "reason", "title", "from", "to", "nodes", "evidence").stream()
                    .map(each::get)
                    .toList()
                    .toString())
        .toList();
  }

  /** The nodes cnFIRST to cnLAST go down a minute apart, for an hour. */
  private static String lost(int first, int last, Instant from) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(
            node ->
                event(
                    "cn" + node,
                    from.plusSeconds(60L * (node - first)),
                    Duration.ofHours(1),
                    "DOWN",
                    "Not responding"))
        .collect(Collectors.joining());
  }

  private static JsonNode only(Site site, String status) {
    List<JsonNode> found = site.incidents(status);
    assertThat(found).hasSize(1);
    return found.get(0);
  }

  private static String path(Site site, JsonNode incident) {
    return site.path("/incidents/" + incident.get("id").asString());
  }

  @Test
  void aQuietMonthYieldsNothing() {
    Site site = new Site("quiet-month");
    Month.quiet().requests().forEach(request -> request.accept(site));

    assertThat(site.incidents("suggested")).isEmpty();
    assertThat(site.api().ids(site.path("/jobs?conclusion=launch-error&limit=1000")))
        .hasSizeGreaterThan(250);
  }

  @Test
  void aTroubledMonthYieldsEachTroubleOnceInAnyOrderAndHoweverOftenItIsSent() {
    List<Consumer<Site>> requests = Month.troubled().requests();
    Site site = new Site("troubled-month");
    requests.forEach(request -> request.accept(site));

    List<JsonNode> found = site.incidents("suggested");
    assertThat(lines(found))
        .containsExactly(
            "mass-failure 2025-03-03T12:05:00Z 2025-03-03T13:05:00Z 2",
            "mass-failure 2025-03-07T23:56:30Z 2025-03-10T21:57:30Z 16",
            "flapping-node 2025-03-13T09:00:00Z 2025-03-17T04:10:00Z 1",
            "node-eats-jobs 2025-03-18T10:00:00Z 2025-03-18T10:35:00Z 1",
            "failure-burst 2025-03-20T16:00:00Z 2025-03-20T16:04:50Z 15",
            "unexplained-outage 2025-03-23T08:00:00Z 2025-03-29T08:00:00Z 1");
    assertThat(found.get(1).get("reason").asString()).isEqualTo("mass-node-failure");
    assertThat(found.get(1).at("/evidence/outages").asInt()).isEqualTo(16);

    requests.forEach(request -> request.accept(site));
    assertThat(site.incidents("suggested")).isEqualTo(found);

    Site shuffled = new Site("shuffled-month");
    Collections.shuffle(requests, new Random(5));
    for (Consumer<Site> request : requests) {
      request.accept(shuffled);
      shuffled.search();
    }
    assertThat(contents(shuffled.incidents("suggested"))).isEqualTo(contents(found));
  }

  @Test
  void aSuggestionGrowsUnderItsIdKeepsEditsAndStaysDismissed() {
    Site site = new Site("growing");
    site.events(lost(1, 5, at(1, 23, 50)));
    JsonNode first = only(site, "suggested");
    site.api().json("PATCH", path(site, first), "{\"title\": \"Switch 4\"}").is(200);

    site.events(lost(6, 14, at(1, 23, 58)) + lost(20, 21, at(1, 23, 45)));
    JsonNode grown = only(site, "suggested");
    assertThat(grown.get("id")).isEqualTo(first.get("id"));
    assertThat(grown.get("title").asString()).isEqualTo("Switch 4");
    assertThat(lines(List.of(grown)))
        .containsExactly("mass-failure 2025-03-01T23:45:00Z 2025-03-02T01:06:00Z 16");
    assertThat(site.api().get(path(site, first) + "/history").json().findValuesAsString("action"))
        .startsWith("revise")
        .endsWith("edit", "suggest");

    site.api()
        .as("support", "")
        .send("POST", path(site, first) + "/dismiss", BodyPublishers.noBody())
        .is(200);
    site.events(lost(30, 39, at(2, 0, 8)) + lost(1, 5, at(5, 10, 0)));
    assertThat(only(site, "suggested").get("from").asString()).isEqualTo("2025-03-05T10:00:00Z");
    assertThat(only(site, "dismissed").get("nodes")).hasSize(16);
    assertThat(site.api().get("/rule-usage?cluster=growing&format=csv").lines())
        .anyMatch(line -> line.startsWith("mass-failure,") && line.endsWith(",2,0,1,0"));
  }

  @Test
  void lateDataJoinsTwoSuggestionsAndReplacesLesserOnes() {
    Site site = new Site("joining");
    site.events(
        lost(1, 5, at(1, 10, 0)) + lost(11, 15, at(1, 10, 20)) + lost(21, 22, at(3, 10, 0)));
    List<JsonNode> apart = site.incidents("suggested");
    assertThat(apart)
        .extracting(each -> each.get("rule").asString())
        .containsExactly("mass-failure", "mass-failure", "unexplained-outage");

    site.events(lost(6, 10, at(1, 10, 10)) + lost(23, 25, at(3, 10, 2)));
    List<JsonNode> joined = site.incidents("suggested");
    assertThat(lines(joined))
        .containsExactly(
            "mass-failure 2025-03-01T10:00:00Z 2025-03-01T11:24:00Z 15",
            "mass-failure 2025-03-03T10:00:00Z 2025-03-03T11:04:00Z 5");
    assertThat(joined.get(0).get("id")).isEqualTo(apart.get(0).get("id"));
  }

  @Test
  void anIncidentAtAnyTimeOfALongOutageExplainsItUnlessSomeoneEditedTheSuggestion() {
    Site site = new Site("explained");
    site.events(
        event("cn1", at(1, 8, 0), Duration.ofDays(20), "DRAIN", "Fan")
            + event("cn2", at(2, 8, 0), Duration.ofHours(2), "DOWN", "Disk"));
    List<JsonNode> found = site.incidents("suggested");
    site.api()
        .json("PATCH", path(site, found.get(1)), "{\"description\": \"Asked the vendor.\"}")
        .is(200);

    site.incident("node-replacement", at(2, 8, 0), at(2, 9, 0), "cn2");
    String repair = site.incident("node-replacement", at(12, 8, 0), at(12, 9, 0), "cn1");
    assertThat(only(site, "suggested").get("id")).isEqualTo(found.get(1).get("id"));

    site.api().send("DELETE", site.path("/incidents/" + repair), BodyPublishers.noBody()).is(204);
    assertThat(lines(site.incidents("suggested"))).isEqualTo(lines(found));
  }

  @Test
  void aSuggestionFollowsAnOutageFromSnapshotToSnapshot() {
    Site site = new Site("lasting");
    site.snapshot(at(1, 21, 0), "cn[1-9] batch idle");
    for (int hour = 22; hour <= 25; hour++) {
      site.snapshot(at(1, hour, 0), "cn1 batch down", "cn[2-9] batch idle");
    }
    JsonNode lasting = only(site, "suggested");
    assertThat(lasting.at("/evidence/ongoing").asBoolean()).isTrue();

    site.snapshot(at(2, 2, 0), "cn[1-9] batch idle");
    JsonNode over = only(site, "suggested");
    assertThat(over.get("id")).isEqualTo(lasting.get("id"));
    assertThat(over.get("to").asString()).isEqualTo("2025-03-02T02:00:00Z");
    assertThat(over.at("/evidence/ongoing").asBoolean()).isFalse();
  }

  @Test
  void onlyAConfirmedSuggestionExcusesAndADeletedOneDoesNotComeBack() {
    Site site = new Site("confirming");
    site.jobs(job(1, "u1", "COMPLETED", at(1, 10, 50), 2400, 0.001, "cn1"));
    site.events(lost(1, 5, at(1, 10, 0)));
    String path = path(site, only(site, "suggested"));
    assertThat(site.get("/jobs/1").get("outcome").asString()).isEqualTo("inefficient");
    assertThat(site.get("/jobs/1").get("incidents")).isEmpty();

    site.api().json("POST", path + "/confirm", "{\"reason\": \"heat\"}").problem(422);
    site.api()
        .as("support", "")
        .json("POST", path + "/confirm", "{\"reason\": \"power-limit\"}")
        .is(200);
    assertThat(site.incidents("suggested")).isEmpty();
    assertThat(only(site, "confirmed").get("author").asString()).isEqualTo("test");
    assertThat(site.get("/jobs/1").get("outcome").asString()).isEqualTo("excused");
    assertThat(site.get("/jobs/1").at("/incidents/0/reason").asString()).isEqualTo("power-limit");

    site.api().send("DELETE", path, BodyPublishers.noBody()).is(204);
    assertThat(site.incidents("suggested")).isEmpty();
    assertThat(site.get("/jobs/1").get("outcome").asString()).isEqualTo("inefficient");
  }

  @Test
  void aConfirmedTroubleIsNotSuggestedAgainAsItSpreadsOrRecurs() {
    Site site = new Site("spreading");
    site.events(lost(1, 5, at(1, 10, 0)) + flaps(0, 3));
    for (JsonNode each : site.incidents("suggested")) {
      site.api().json("POST", path(site, each) + "/confirm", "{}").is(200);
    }
    List<JsonNode> confirmed = site.incidents("confirmed");
    assertThat(confirmed).hasSize(2);

    site.events(lost(6, 8, at(1, 10, 6)) + flaps(3, 9));

    assertThat(site.incidents("suggested")).isEmpty();
    assertThat(site.incidents("confirmed")).isEqualTo(confirmed);
  }

  @Test
  void anOldTroubleThatOneNodeProlongsDoesNotSwallowANewOne() {
    Site site = new Site("straggling");
    site.events(
        lost(2, 5, at(1, 10, 0)) + event("cn1", at(1, 10, 0), Duration.ofDays(9), "DOWN", "Fan"));
    site.api().json("POST", path(site, only(site, "suggested")) + "/dismiss", "{}").is(200);

    site.events(lost(5, 14, at(4, 10, 0)) + lost(5, 14, at(6, 23, 30)));

    assertThat(lines(site.incidents("suggested")))
        .containsExactly(
            "mass-failure 2025-03-04T10:00:00Z 2025-03-04T11:09:00Z 10",
            "mass-failure 2025-03-06T23:30:00Z 2025-03-07T00:39:00Z 10");
    String confirm = path(site, only(site, "dismissed")) + "/confirm";
    assertThat(site.api().json("POST", confirm, "{}").is(200).json().path("warnings").toString())
        .contains("4 of its 5 nodes were back by 2025-03-01T11:03:00Z");
  }

  private static String flaps(int first, int beyond) {
    return IntStream.range(first, beyond)
        .mapToObj(i -> event("cn50", at(5, 2 * i, 0), Duration.ofMinutes(10), "DOWN", "Reboot"))
        .collect(Collectors.joining());
  }

  @Test
  void confirmingATroubleThatIsStillGoingOnLeavesTheIncidentOpen() {
    Site site = new Site("going-on");
    Instant now = TestService.shared().bean(Clock.class).instant().truncatedTo(ChronoUnit.SECONDS);
    for (Instant seen : List.of(now.minus(Duration.ofDays(30)), now)) {
      site.snapshot(seen.minusSeconds(300), "cn[1-9] batch idle");
      site.snapshot(seen, "cn[1-5] batch down", "cn[6-9] batch idle");
    }
    List<JsonNode> found = site.incidents("suggested");

    assertThat(found)
        .map(each -> site.api().json("POST", path(site, each) + "/confirm", "{}").is(200).json())
        .map(each -> each.get("to").isNull())
        .containsExactly(false, true);
  }

  @Test
  void anIncidentThatCanTouchNothingComesWithWarnings() {
    Site site = new Site("mistyped");
    site.snapshot(at(1, 9, 0), "cn[01-04] batch idle");
    String id = site.incident("power-limit", at(1, 10, 0), at(1, 11, 0), "cn[01-04]");
    String path = site.path("/incidents/" + id);

    JsonNode edited =
        site.api()
            .json("PATCH", path, "{\"nodes\": \"cn01-04,CN01,cn02\", \"to\": \"2025-03-01T10:00\"}")
            .is(200)
            .json();

    assertThat(edited.path("warnings").toString()).contains("CN01,cn01-04", "no time");
    site.api().json("PUT", path, edited.toString()).is(200);
    assertThat(
            site.api()
                .json("PATCH", path, "{\"nodes\": \"cn02\", \"to\": null}")
                .is(200)
                .json()
                .has("warnings"))
        .isFalse();
  }

  @Test
  void aBacktestTellsWhichSuggestionsADraftWouldAddOrLose() {
    Site site = new Site("tried");
    site.events(lost(1, 4, at(1, 10, 0)) + lost(11, 15, at(5, 10, 0)));
    site.jobs(
        IntStream.range(0, 6)
            .mapToObj(i -> job(i + 1, "u" + i, "FAILED", at(9, 10, i), 15, 0.5, "cn7"))
            .collect(Collectors.joining()));
    List<JsonNode> before = site.incidents("suggested");
    JsonNode active = site.api().get("/rule-sets/active").json();
    String mass = "cluster/mass-failure.drl";
    Map<String, String> put =
        Map.of(
            mass,
            active.get("files").get(mass).asString().replace("nodesDown >= 5", "nodesDown >= 4"),
            "slow-launch.drl",
            "rule \"slow-launch\" @priority(1) @category(\"launch-error\") when Tag(id == \"failed\") then verdict.conclude(); end\n");
    String draft =
        site.api()
            .json(
                "POST",
                "/rule-sets",
                Api.JSON.writeValueAsString(
                    Map.of("base", active.get("version"), "message", "Sooner", "put", put)))
            .is(201)
            .json()
            .get("version")
            .asString();

    JsonNode backtest =
        site.api().post("/rule-sets/" + draft + "/backtest?cluster=tried", "").is(200).json();

    JsonNode changes = backtest.get("suggestions");
    assertThat(
            List.of(
                changes.get("found").asInt(),
                changes.get("added").asInt(),
                changes.get("lost").asInt()))
        .containsExactly(3, 2, 1);
    assertThat(changes.get("addedSamples").findValuesAsString("rule"))
        .containsExactly("mass-failure", "node-eats-jobs");
    assertThat(changes.get("lostSamples").findValuesAsString("rule"))
        .containsExactly("unexplained-outage");
    assertThat(backtest.get("rules").toString())
        .contains("{\"id\":\"mass-failure\",\"matched\":2,");
    assertThat(backtest.get("warnings").toString()).doesNotContain("flapping-node");
    assertThat(site.incidents("suggested")).isEqualTo(before);
  }

  @Test
  void rulesSeeTheStallsThatASourceSupplies() {
    TestService service = TestService.shared();
    StallSource source =
        (cluster, from, to) ->
            Flux.range(1, 5)
                .map(
                    i ->
                        new Stall(
                            "j" + i, "u" + i, null, List.of("cn" + i), at(2, 10, i), at(2, 11, 0)));
    Search search =
        new Search(
            service.bean(Endings.class),
            service.bean(NodeHistory.class),
            service.bean(Incidents.class),
            new StaticListableBeanFactory(Map.of("stalls", source))
                .getBeanProvider(StallSource.class));

    List<Finding> found =
        search
            .of(
                "stalled",
                List.of(Day.of(at(1, 0, 0)), Day.of(at(2, 0, 0))),
                service.bean(RuleSets.class).active().block(),
                ending -> ending)
            .flatMapIterable(Search.Result::findings)
            .collectList()
            .block();

    assertThat(found)
        .extracting(each -> each.day() + " " + each.seen().rule())
        .containsExactly("2025-03-02 jobs-stalling");
  }

  @Test
  void judgingAgainSearchesItsPeriodAndNoOther() {
    Site site = new Site("searched-again");
    site.events(lost(1, 5, at(1, 10, 0)) + lost(1, 5, at(20, 10, 0)));
    assertThat(site.incidents("suggested")).hasSize(2);
    // As if the rules of that time had found nothing. Other tests share the active rules.
    for (String table : List.of("finding", "incident")) {
      TestService.shared()
          .bean(DatabaseClient.class)
          .sql("delete from " + table + " where cluster = 'searched-again'")
          .then()
          .block();
    }

    site.api().post("/evaluations?cluster=searched-again&from=2025-03-15", "").is(202);

    Api.eventually(() -> site.api().ids(site.path("/incidents")), ids -> !ids.isEmpty());
    assertThat(only(site, "suggested").get("from").asString()).isEqualTo("2025-03-20T10:00:00Z");
  }
}
