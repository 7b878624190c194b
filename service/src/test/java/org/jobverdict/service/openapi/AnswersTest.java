package org.jobverdict.service.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Holds real answers against the document, whose guard is worth no more than its truth. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AnswersTest {
  private static final String CLUSTER = "/clusters/described";
  private static final String JOBS =
      """
      JobID|User|Account|Partition|JobName|State|Submit|Start|End|Elapsed|NCPUS|NodeList|TotalCPU
      1|ann|physics|main|idle|COMPLETED|2024-03-02T09:00:00|2024-03-02T10:00:00|2024-03-02T12:00:00|02:00:00|8|cn01|00:01:00
      2|ann|physics|main|excused|COMPLETED|2024-03-03T09:00:00|2024-03-03T10:00:00|2024-03-03T12:00:00|02:00:00|8|cn01|00:01:00
      3|bob|physics|main|running|RUNNING|2024-03-04T09:00:00|2024-03-04T10:00:00|Unknown|02:00:00|8|cn01|00:00:00
      """;

  /** The fields that an answer may leave out; a form has those of its rule's kind. */
  private static final Pattern OPTIONAL =
      Pattern.compile(
          ".*(\\.energy|\\.(form|annotations)\\..*|incidents answer 201 \\S+\\.warnings)");

  private final Api api = Api.admin(TestService.shared());
  private final Map<String, Contract.Term> terms = new Contract(CommittedDocument.served()).terms();
  private Map<String, String> ids;

  @BeforeAll
  void fillACluster() {
    ids =
        Map.of(
            "incidents",
            post(
                "/incidents",
                """
                {"reason": "cooling-failure", "title": "Hot", "severity": "critical",
                 "from": "2024-03-03", "to": "2024-03-04"}
                """),
            "consultations",
            post("/consultations", "{\"user\": \"ann\", \"time\": \"2024-03-03\"}"),
            "jobs",
            storeJobs(),
            "disputes",
            post("/jobs/1/disputes", "{\"comment\": \"It waited\"}"),
            "snapshots",
            post(
                "/snapshots?at=2024-03-02",
                "NodeName=cn01 State=DOWN Partitions=main Reason=fan\n"));
    post("/services?at=2024-03-02", "{\"services\": [{\"name\": \"nfs\", \"state\": \"ok\"}]}");
  }

  private String storeJobs() {
    post("/imports", JOBS);
    return "3";
  }

  /** Checks the answer, and gives its id. */
  private String post(String path, String body) {
    Api.Answer answer = api.json("POST", CLUSTER + path, body);
    String route = "/clusters/{cluster}" + path.replaceFirst("\\?.*", "").replace("1", "{id}");
    assertDescribed("post /api/v1" + route, answer);
    return answer.json().path("id").asString("");
  }

  /** Other routes would show what other tests have stored. */
  Stream<String> routes() {
    return terms.keySet().stream()
        .filter(place -> place.matches("get /api/v1/(clusters|rule-sets)/\\S+"))
        .filter(route -> terms.containsKey(route + " answer 200 application/json"));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void anAnswerHasTheFieldsAndTypesThatAreDescribed(String route) {
    String path =
        Pattern.compile("(\\w+)/\\{id}")
            .matcher(route.substring("get /api/v1".length()))
            .replaceAll(found -> "$1/" + ids.get(found.group(1)))
            .replace("/clusters/{cluster}", CLUSTER)
            .replace("{kind}/{name}", "users/ann")
            .replace("{user}", "ann")
            .replace("{account}", "physics")
            .replace("{month}", "2024-03")
            .replace("{node}", "cn01")
            .replace("{version}", "1")
            .replace("{name}", "low-cpu")
            .replace("service-intervals", "service-intervals?service=nfs");
    assertDescribed(route, api.get(path));
  }

  @Test
  void soHasABacktest() {
    assertDescribed(
        "post /api/v1/rule-sets/{version}/backtest",
        api.post("/rule-sets/1/backtest?cluster=described", ""));
  }

  @Test
  void theJobsShowTheNestedPartsOfAVerdict() {
    JsonNode excused = api.get(CLUSTER + "/jobs/2").json();
    assertThat(Set.of("conclusions", "indicators", "incidents", "excuse"))
        .noneMatch(part -> excused.get(part).isEmpty());
  }

  private void assertDescribed(String route, Api.Answer answer) {
    String place = route + " answer " + answer.response().statusCode() + " application/json";
    assertThat(terms.containsKey(place)).as("%s: %s", place, answer.response().body()).isTrue();
    Set<String> faults = new TreeSet<>();
    compare(place, answer.json(), faults);
    assertThat(faults).isEmpty();
  }

  private void compare(String place, JsonNode value, Set<String> faults) {
    Contract.Term term = terms.get(place);
    if (term == null) {
      faults.add(place + " is not described");
      return;
    }
    String type = value.getNodeType().name().toLowerCase(Locale.ROOT);
    boolean fits =
        term.types.isEmpty()
            || term.types.contains(type)
            || (value.isIntegralNumber() && term.types.contains("integer"));
    if (!fits
        || (value.isString()
            && !term.values.isEmpty()
            && !term.values.contains(value.asString()))) {
      faults.add(place + " cannot be " + value);
    }
    if (value.isArray() && terms.containsKey(place + "[]")) {
      value.forEach(item -> compare(place + "[]", item, faults));
    } else if (terms.containsKey(place + ".*")) {
      value.forEach(item -> compare(place + ".*", item, faults));
    } else if (value.isObject() && !term.fields.isEmpty()) {
      value.forEachEntry((name, item) -> compare(place + "." + name, item, faults));
      term.fields.stream()
          .filter(name -> !value.has(name) && !OPTIONAL.matcher(place + "." + name).matches())
          .forEach(name -> faults.add(place + "." + name + " is missing"));
    }
  }
}
