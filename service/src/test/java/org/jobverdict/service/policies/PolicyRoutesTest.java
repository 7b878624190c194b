package org.jobverdict.service.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

/** Its policies name a cluster that has no jobs, so they act on no other test's. */
class PolicyRoutesTest {
  private static final String TERMS =
      "'conclusions': ['no-cpu-use'], 'clusters': ['a-cluster-without-any-job']";

  private final Api api = Api.admin(TestService.shared());

  @AfterEach
  void deleteOwnPolicies() {
    TestService.shared()
        .bean(DatabaseClient.class)
        .sql("delete from policy_version where id like 'crud-%'")
        .then()
        .block();
  }

  private Api.Answer send(String method, String path, String members) {
    return api.json(method, "/policies" + path, Terms.body(members));
  }

  private Api.Answer create(String id, String more) {
    return send("POST", "", "'id': '" + id + "', " + TERMS + more);
  }

  @Test
  void twoPoliciesShipUnarmedAndFitTheBuiltInRules() {
    for (String id : List.of("idle-gpus", "idle-interactive")) {
      JsonNode policy = api.get("/policies/" + id).is(200).json();
      assertThat(policy.required("armed").asBoolean()).isFalse();
      assertThat(policy.required("enabled").asBoolean()).isTrue();
      assertThat(policy.required("notes")).isEmpty();
      assertThat(api.json("PUT", "/policies/" + id, policy.toString()).is(200).json())
          .isEqualTo(policy);
    }
    assertThat(api.get("/policies?format=csv").lines().get(0))
        .startsWith("id,title,")
        .contains(",armed,");
  }

  @Test
  void newPolicyOnlyRehearsesAndNeverCancelsUnasked() {
    assertThat(create("crud-new", ", 'armed': true").problem(422)).contains("arm and disarm");

    assertThat(create("crud-new", "").is(201).json().toString().replace('"', '\''))
        .isEqualTo(
            "{'id':'crud-new','title':'crud-new','clusters':['a-cluster-without-any-job'],'conclusions':['no-cpu-use'],'partitions':[],"
                + "'minimumRunTime':'PT1H','window':'PT1H','exempt':{'users':[],'accounts':[],'qos':[],'reservations':[]},"
                + "'warnings':1,'grace':'PT1H','cancel':false,'ownerMayKeep':true,'enabled':true,'armed':false,'version':1,"
                + "'armedSince':null,'notes':['There is no cluster \\'a-cluster-without-any-job\\' yet.']}");
    assertThat(create("crud-new", "").problem(409)).contains("already");
    assertThat(
            send("PATCH", "/crud-new", "'window': '30s'").is(200).json().at("/notes/0").asString())
        .contains("no job will match");
  }

  @Test
  void everyChangeIsKeptAndAuditedAlsoPastADeletion() {
    create("crud-life", "").is(201);
    send("PATCH", "/crud-life", "'grace': '2h', 'exempt': {'users': ['root']}").is(200);
    send("PATCH", "/crud-life", "'grace': '120m'").is(200);
    send("POST", "/crud-life/arm", "").is(200);
    send("POST", "/crud-life/arm", "").is(200);
    send("POST", "/crud-life/disarm", "").is(200);
    send("DELETE", "/crud-life", "").is(204);

    assertThat(api.get("/policies/crud-life").problem(404)).contains("crud-life");
    assertThat(api.get("/policies/crud-life/history").is(200).json().get("items"))
        .map(
            each ->
                each.get("version")
                    + " "
                    + each.get("action").asString()
                    + " "
                    + each.at("/policy/armed"))
        .containsExactly(
            "5 delete false", "4 disarm false", "3 arm true", "2 edit false", "1 create false");
    assertThat(
            api.get("/audit?format=csv").lines().stream()
                .filter(line -> line.contains("crud-life")))
        .hasSize(5)
        .anyMatch(
            line ->
                line.contains("policies.edit") && line.contains("changed exempt, grace to PT2H"));
    assertThat(create("crud-life", "").is(201).json().get("version").asInt()).isEqualTo(6);
    api.get("/policies/crud-never/history").problem(404);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'title': 'Another'                            | true
      'exempt': {'qos': ['long']}                   | true
      'grace': '2h', 'minimumRunTime': '2h'         | true
      'partitions': ['main']                        | true
      'exempt': {'users': []}                       | false
      'clusters': ['a-cluster-without-any-job', 'empty']              | false
      'conclusions': ['no-cpu-use', 'no-gpu-use']   | false
      'grace': '59m'                                | false
      'minimumRunTime': '59m'                       | false
      'window': '2h'                                | false
      'warnings': 1                                 | false
      'cancel': true                                | false
      'ownerMayKeep': false                         | false
      'enabled': false                              | false
      """)
  void harsherTermsDisarm(String change, boolean armed) {
    create("crud-edit", ", 'warnings': 2, 'exempt': {'users': ['root']}").is(201);
    JsonNode before = send("POST", "/crud-edit/arm", "").is(200).json();

    JsonNode after = send("PATCH", "/crud-edit", change).is(200).json();

    assertThat(after.get("armed").asBoolean()).isEqualTo(armed);
    assertThat(after.get("armedSince").equals(before.get("armedSince"))).isEqualTo(armed);
  }

  @Test
  void onlyTheVersionThatWasSeenIsArmedOrEdited() {
    create("crud-seen", "").is(201);
    List<CompletableFuture<Integer>> rivals =
        IntStream.range(2, 6)
            .mapToObj(
                hours ->
                    CompletableFuture.supplyAsync(
                        () ->
                            send("PATCH", "/crud-seen", "'version': 1, 'grace': '" + hours + "h'")
                                .response()
                                .statusCode()))
            .toList();

    assertThat(rivals).map(CompletableFuture::join).containsExactlyInAnyOrder(200, 409, 409, 409);
    assertThat(send("POST", "/crud-seen/arm", "'version': 1").problem(409)).contains("version 2");
    assertThat(send("POST", "/crud-seen/arm", "'verison': 1").problem(400)).contains("verison");
    send("PATCH", "/crud-seen", "'enabled': false").is(200);
    assertThat(api.send("POST", "/policies/crud-seen/arm", BodyPublishers.noBody()).problem(409))
        .contains("not enabled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'conclusions': ['no-cpu-us']     | 422 | Did you mean "no-cpu-use"
      'conclusions': ['timeout']       | 422 | is not a problem
      'conclusions': []                | 422 | at least one
      'partitions': 'gpu'              | 422 | array of texts
      'exempt': {'users': ['u1,u2']}   | 422 | is not one name
      'exempt': {'users': ['u*']}      | 422 | is not one name
      'exempt': {'user': ['u1']}       | 400 | Did you mean "users"
      'exempt': ['u1']                 | 422 | must be an object
      'warnings': 0                    | 422 | 1 or 2
      'cancel': 'yes'                  | 422 | true or false
      'grace': 30                      | 422 | with its unit
      'title': 'a\\nb'                 | 422 | one line
      'id': 'other'                    | 422 | cannot be edited
      'armed': true                    | 422 | arm and disarm
      'gracee': '1h'                   | 400 | Did you mean "grace"
      """)
  void badTermsAreRefusedAndChangeNothing(String change, int status, String words) {
    JsonNode before = create("crud-bad", "").is(201).json();

    assertThat(send("PATCH", "/crud-bad", change).problem(status)).contains(words);
    assertThat(api.get("/policies/crud-bad").json()).isEqualTo(before);
  }

  @Test
  void limitsAreStated() {
    String names =
        IntStream.rangeClosed(0, PolicyBody.MAX_NAMES)
            .mapToObj(i -> "'u" + i + "'")
            .collect(Collectors.joining(","));
    assertThat(create("crud-many", ", 'exempt': {'users': [" + names + "]}").problem(422))
        .contains("more than 10000");
    assertThat(create("crud-A/b", "").problem(422)).contains("small letters");

    Policies policies = TestService.shared().bean(Policies.class);
    for (int i = api.ids("/policies").size() + 1; i < PolicyEdits.MAX_POLICIES; i++) {
      Policy filler =
          PolicyBody.whole(Api.JSON.readTree(Terms.body("'id': 'crud-" + i + "', " + TERMS)), null);
      policies.add(filler.as(1, null), "test", "create").block();
    }
    create("crud-fits", "").is(201);
    assertThat(create("crud-last", "").problem(409)).contains("100 policies");
  }
}
