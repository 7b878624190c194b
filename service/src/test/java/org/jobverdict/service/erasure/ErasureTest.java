package org.jobverdict.service.erasure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.backup.SiteDatabase;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each test has users and a cluster of its own. All that a user leaves behind bears their name. */
class ErasureTest {
  private static SiteDatabase database;
  private static TestService service;
  private static Api api;

  @BeforeAll
  static void start() throws Exception {
    database = SiteDatabase.create();
    service = database.serve();
    api = Api.admin(service);
    String rule =
        """
        rule "quoting" @title("Quoting") @priority(900) @kind("advice") @advice("Look at {name} again.")
        when Job(cores == 8) then verdict.conclude(); end
        rule "licensed" @title("Licensed") @priority(1)
        when Job(mentions("licensed-code")) then verdict.excuse(); end
        """;
    String draft =
        Api.JSON.writeValueAsString(
            Map.of("message", "Ours", "base", "1", "put", Map.of("site.drl", rule)));
    api.json("POST", "/rule-sets", draft).is(201);
    api.post("/rule-sets/2/publish", "").is(200);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  /** Ten hours on eight cores, nearly all idle. */
  private static String job(int id, String user, String script) {
    return """
        {"id": "%d", "user": "%2$s", "account": "physics", "state": "COMPLETED", "submit": "2026-03-02T00:00:00Z", \
        "start": "2026-03-02T01:00:00Z", "elapsedSeconds": 36000, "cores": 8, "cpuSeconds": 9000, "nodes": "cn1", \
        "name": "x%2$sname", "commandLine": "sbatch /home/%2$s/run.sh", "script": "%3$s x%2$sscript", \
        "reservation": "%2$s_7", "attributes": {"x%2$skey": "x%2$svalue"}}
        """
        .formatted(id, user, script);
  }

  private static JsonNode erase(String user) {
    return api.json("POST", "/erasures", Api.JSON.writeValueAsString(Map.of("user", user)))
        .is(200)
        .json();
  }

  private static void leaveTraces(String user, int id) throws Exception {
    String at = "/clusters/traces";
    api.store("traces", job(id, user, "run"));
    Api own =
        new Api(
            api.url(),
            send(user, "POST", "/tokens", "{'name': 'x@laptop', 'role': 'user', 'user': '@'}")
                .get("token")
                .asString());
    send(
        user,
        "POST",
        "/logins",
        "{'name': 'x@login', 'role': 'user', 'user': '@', 'password': 'a long password'}");
    JsonNode dispute =
        own.json("POST", at + "/jobs/" + id + "/disputes", "{\"comment\": \"x" + user + "plea\"}")
            .is(201)
            .json();
    send(
        user,
        "POST",
        at + "/disputes/" + dispute.get("id").asString() + "/reject",
        "{'answer': 'x@no'}");
    send(user, "PUT", at + "/users/@/attributes", "{'email': 'x@mailbox.example.org'}");
    send(user, "PUT", at + "/jobs/" + id + "/attributes", "{'directory': '/scratch/x@'}");
    send(user, "PUT", at + "/accounts/a" + id + "/leaders", "{'leaders': ['@']}");
    send(
        user,
        "POST",
        at + "/consultations",
        "{'user': '@', 'time': '2026-03-03', 'note': 'x@note'}");
    send(
        user,
        "POST",
        at + "/incidents",
        "{'reason': 'benchmarking', 'title': 'Runs of @', 'description': 'Ask @.', 'severity': 'info', 'from': '2026-03-02T02:00', 'to': '2026-03-02T02:01'}");
    send(
        user,
        "POST",
        "/policies",
        "{'id': 'p"
            + id
            + "', 'title': 'All but @', 'conclusions': ['no-gpu-use'], 'exempt': {'users': ['@']}}");
    api.post(
            at + "/snapshots?at=2026-03-02T0" + id + ":00:00Z",
            "NODELIST|STATE|REASON\ncn%d|drained|hung job of %s\n".formatted(id + 10, user))
        .is(200);
    api.post(
            at + "/job-events",
            "SLURM_SCRIPT_CONTEXT=prolog_slurmctld\nTIME=1772413200\nSLURM_JOB_ID=%d\nSLURM_JOB_USER=%2$s\nSLURM_JOB_NAME=x%2$shook"
                .formatted(id, user))
        .is(204);
    database.execute(
        """
        insert into mail (key, template, cluster, user_name, state, queued, content, secret_content, address, subject, body, error, due, expires)
          values ('digest @', 'digest', 'traces', '@', 'waiting', now(), '{"a":"x@"}', '{"b":"x@"}', 'x@', 'x@', 'x@', 'x@', '2999-01-01', '2999-01-01'),
            ('report #', 'waste-report', 'traces', null, 'accepted', now(), '{"users":[{"user":"@"}]}', null, 'a', '@ leads', E'1.\\n@ 5 h', null, null, null);
        insert into digest values ('digest', '@', 'traces', now(), now(), 1, 'hash#');
        insert into opt_out values ('@');
        insert into console_session values ('#', 'x@login', 'user', '@', null, now(), now());
        insert into action (cluster, job_id, start, user_name, policy, policy_version, kind, rehearsal, happened, detail, evidence)
          values ('traces', '0', now(), '@', 'p#', 1, 'refusal', false, now(), 'Not of @.', '{"advice":"Say \\"x@name\\"."}');
        insert into episode values ('traces', '#', now(), 'p#', '{"key":{"cluster":"traces","job":"#","start":0,"policy":"p"},"terms":"x@","over":true}', false);
        insert into mail_template values ('t#', '', '', '', now(), '@')
        """
            .replace("@", user)
            .replace("#", Integer.toString(id)));
  }

  /** In the path and the body, @ stands for the user. */
  private static JsonNode send(String user, String method, String path, String body) {
    Api.Answer answer =
        api.json(method, path.replace("@", user), body.replace('\'', '"').replace("@", user));
    assertThat(answer.response().statusCode()).as(answer.response().body()).isBetween(200, 204);
    return answer.json();
  }

  /** Each column of each table that holds the marker, even if gzipped. */
  private static Set<String> placesOf(String marker) throws Exception {
    Set<String> places = new TreeSet<>();
    for (Map.Entry<String, List<String>> table : database.rows().entrySet()) {
      for (String row : table.getValue()) {
        JsonNode cells = row.startsWith("{") ? Api.JSON.readTree(row) : Api.JSON.nullNode();
        for (Map.Entry<String, JsonNode> cell : cells.properties()) {
          if (decoded(cell.getValue()).toLowerCase(Locale.ROOT).contains(marker)) {
            places.add(table.getKey() + "." + cell.getKey());
          }
        }
      }
    }
    return places;
  }

  private static String decoded(JsonNode cell) throws IOException {
    if (!cell.isString() || !cell.asString().startsWith("\\x")) {
      return cell.toString();
    }
    InputStream bytes =
        new ByteArrayInputStream(HexFormat.of().parseHex(cell.asString().substring(2)));
    try (InputStream in =
        cell.asString().startsWith("\\x1f8b") ? new GZIPInputStream(bytes) : bytes) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  private static List<String> rowsNaming(String user) throws Exception {
    Map<String, List<String>> rows = database.rows();
    // They hold several users' words at once, or go with the next round of the watch.
    rows.keySet().removeAll(Set.of("job", "node_latest", "episode"));
    return rows.values().stream().flatMap(List::stream).filter(row -> row.contains(user)).toList();
  }

  private static void settle() {
    Api.eventually(
        () -> {
          try {
            return database.texts("select id from stale_job");
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        },
        List::isEmpty);
  }

  @Test
  void noColumnKeepsATraceWhileTotalsAndOtherUsersStay() throws Exception {
    leaveTraces("selda", 1);
    leaveTraces("yannis", 2);
    api.json("PUT", "/clusters/traces/accounts/physics/attributes", "{\"site\": \"north\"}")
        .is(204);
    settle();
    assertThat(placesOf("selda"))
        .contains("job.records", "job.verdict", "job.attributes", "snapshot.gzipped", "audit.actor")
        .contains("user_stat.user_name", "group_stat.name", "job_event.message", "outage.reason");
    // The index of words holds it as a hash.
    String byHerAttribute = "/clusters/traces/jobs?attribute=xseldakey:xseldavalue";
    assertThat(api.ids(byHerAttribute)).containsExactly("1");
    List<String> others = rowsNaming("yannis");
    String otherVerdict = api.get("/clusters/traces/jobs/2").response().body();
    List<String> figures =
        List.of(
            "/clusters/traces/stats?from=2026-03&to=2026-03",
            "/clusters/traces/accounts/physics/stats?from=2026-03&to=2026-03",
            "/clusters/traces/availability?from=2026-03-02&to=2026-03-03");
    String before = figures.stream().map(path -> api.get(path).is(200).json()).toList().toString();

    JsonNode done = erase("selda");

    String pseudonym = done.get("pseudonym").asString();
    assertThat(done.get("jobs").asInt()).isEqualTo(1);
    assertThat(placesOf("selda")).isEmpty();
    assertThat(rowsNaming("yannis")).isEqualTo(others);
    assertThat(api.get("/clusters/traces/jobs/2").response().body())
        .isEqualTo(otherVerdict.replace("selda", pseudonym));
    assertThat(figures.stream().map(path -> api.get(path).json()).toList())
        .hasToString(before.replace("selda", pseudonym));
    assertThat(api.ids("/clusters/traces/jobs?user=" + pseudonym + "&attribute=site:north"))
        .containsExactly("1");
    assertThat(api.ids(byHerAttribute)).isEmpty();
    assertThat(api.get("/audit?action=users.erase").json().toString()).contains(pseudonym);
    api.get("/clusters/traces/jobs/1/explanation").is(200);
    api.get("/policies/p1/history").is(200);
  }

  @Test
  void judgingAgainKeepsThePseudonymAndAccusesNoJobThatItsScriptSpared() {
    api.store("again", job(11, "xenia", "licensed-code") + job(12, "xenia", "run"));
    String pseudonym = erase("xenia").get("pseudonym").asString();

    String id = api.post("/evaluations?cluster=again", "").is(202).json().get("id").asString();
    Api.eventually(
        () -> api.get("/evaluations/" + id).json().get("state").asString(), "done"::equals);

    String jobs = "/clusters/again/jobs?user=" + pseudonym;
    assertThat(api.ids(jobs + "&outcome=excused")).containsExactly("11");
    assertThat(api.ids(jobs + "&outcome=inefficient")).containsExactly("12");
  }

  @Test
  void aJobThatIsImportedAgainCountsOnceAndCanBeErasedAgain() throws Exception {
    api.store("twice", job(21, "wanda", "run"));
    String pseudonym = erase("wanda").get("pseudonym").asString();
    api.store("twice", job(21, "wanda", "run"));
    assertThat(api.verdicts("twice")).singleElement().asString().contains("\"user\":\"wanda\"");
    assertThat(api.ids("/clusters/twice/jobs?attribute=jobverdict.erased:" + pseudonym)).isEmpty();

    erase("wanda");
    assertThat(placesOf("wanda")).isEmpty();
  }

  @Test
  void aRunningJobDoesNotLoseItsExemptionFromAnArmedPolicy() {
    api.store("busy", job(31, "tara", "run").replace("COMPLETED", "RUNNING"));
    send(
        "tara",
        "POST",
        "/policies",
        "{'id': 'armed', 'conclusions': ['no-cpu-use'], 'exempt': {'users': ['@']}}");
    send("tara", "POST", "/policies/armed/arm", "{'version': 1}");

    assertThat(api.json("POST", "/erasures", "{\"user\": \"tara\"}").problem(409))
        .contains("job 31 on busy");

    send("tara", "POST", "/policies/armed/disarm", "{}");
    assertThat(erase("tara").get("jobs").asInt()).isEqualTo(1);
  }

  @Test
  void manyJobsOfOneMomentAreAllErasedAndRulesThatNameTheUserAreListed() throws Exception {
    StringBuilder jobs = new StringBuilder();
    for (int id = 1000; id < 2100; id++) {
      jobs.append(job(id, "o'vera", "run"));
    }
    api.store("many", jobs.toString());
    String rule =
        "rule \"hers\" @title(\"Hers\") when Job(user == \"o'vera\") then verdict.tag(); end";
    String draft =
        Api.JSON.writeValueAsString(
            Map.of("message", "Hers", "base", "2", "put", Map.of("hers.drl", rule)));
    JsonNode version = api.json("POST", "/rule-sets", draft).is(201).json().get("version");

    JsonNode done = erase("o'vera");

    assertThat(done.get("jobs").asInt()).isEqualTo(1100);
    assertThat(done.get("ruleVersions")).containsExactly(version);
    assertThat(placesOf("o'vera")).containsExactly("rule_file.text");
  }

  @Test
  void anUnknownNameOrOneOfStaffIsRefusedAndNothingChanges() throws Exception {
    send("ulrich", "POST", "/tokens", "{'name': '@', 'role': 'portal'}");
    List<String> optOuts = database.texts("select user_name from opt_out");

    assertThat(api.json("POST", "/erasures", "{\"user\": \"built-in\"}").problem(404))
        .contains("Nothing is stored");
    assertThat(api.json("POST", "/erasures", "{\"user\": \"ulrich\"}").problem(409))
        .contains("delete it first");
    assertThat(api.json("POST", "/erasures", "{}").problem(400)).contains("\"user\"");
    assertThat(database.texts("select user_name from opt_out")).isEqualTo(optOuts);
    assertThat(placesOf("built-in")).contains("rule_set.message");
  }

  @Test
  void onlyTheWholeNameIsAMention() {
    Person ann = new Person("ann");
    assertThat(ann.renamedIn("Ann, annex, ann-marie, jo.ann, /home/ann/x, ann@example.org, ann."))
        .isEqualTo(
            "#, annex, ann-marie, jo.ann, /home/#/x, #@example.org, #."
                .replace("#", ann.pseudonym()));
  }
}
