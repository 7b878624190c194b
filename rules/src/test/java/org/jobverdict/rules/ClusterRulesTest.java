package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.rules.forms.RuleForms;
import org.jobverdict.rules.verdict.Suggestion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class ClusterRulesTest {
  private static final RuleSet BUILT_IN = Fixtures.compile(RuleFiles.builtIn());
  private static final ClusterHistory PLANTED = new SeededMonth(1, 400, 20_000).plant().history();
  private static final String JOB_RULE = Fixtures.tag("any", "Job()");
  private static final String WINDOW = "@window(\"PT10M\")";

  @Test
  void aQuietMonthYieldsNothing() {
    assertThat(BUILT_IN.suggest(new SeededMonth(2, 400, 40_000).history())).isEmpty();
  }

  @Test
  void eachPlantedTroubleIsSuggestedOnceWithItsEvidence() {
    List<Suggestion> found = BUILT_IN.suggest(PLANTED);

    assertThat(found)
        .extracting(Suggestion::rule)
        .containsExactly(
            "mass-failure",
            "flapping-node",
            "failure-burst",
            "node-eats-jobs",
            "jobs-stalling",
            "unexplained-outage");
    Suggestion mass = found.get(0);
    Instant first = SeededMonth.START.plus(Duration.ofDays(2));
    assertThat(mass.reason()).isEqualTo("mass-node-failure");
    assertThat(mass.from()).isEqualTo(first);
    assertThat(mass.to()).isEqualTo(first.plusSeconds(220 + 7200));
    assertThat(mass.nodes()).containsExactlyInAnyOrderElementsOf(HostList.expand("cn[0-11]"));
    assertThat(mass.evidence().summary()).isEqualTo("12 outages on 12 nodes within 3 min 40 s");
    assertThat(mass.evidence().samples())
        .hasSize(12)
        .startsWith(new Suggestion.Sample("outage", first, "cn0", null));
    assertThat(found.get(3).nodes()).containsExactly("cn30");
  }

  @Test
  void neitherTheOrderNorTheCutOfTheHistoryMatters() {
    Random random = new Random(3);
    Duration margin = BUILT_IN.longestWindow();
    assertThat(margin).isBetween(Duration.ofDays(1), Duration.ofHours(30));
    for (Suggestion whole : BUILT_IN.suggest(PLANTED)) {
      Predicate<Instant> near =
          time ->
              !time.isBefore(whole.from().minus(margin)) && !time.isAfter(whole.to().plus(margin));
      ClusterHistory cut =
          new ClusterHistory(
              "c",
              PLANTED.partitions(),
              shuffled(PLANTED.outages(), each -> near.test(each.from()), random),
              shuffled(PLANTED.endings(), each -> near.test(each.end()), random),
              shuffled(PLANTED.stalls(), each -> near.test(each.from()), random),
              List.of(),
              List.of());
      assertThat(BUILT_IN.suggest(cut)).containsExactly(whole);
    }
  }

  @Test
  void aServiceInTroubleIsOneSuggestionForTheWholeCluster() {
    List<Suggestion> found =
        suggest(
            "Service(criticalSeconds >= 300)",
            """
        services:
          - {name: fs, from: "09:00", to: "10:00"}
          - {name: fs, state: critical, load: 1, from: "10:00", to: "10:04"}
          - {name: fs, state: critical, load: 2, from: "10:04", to: "11:00"}
          - {name: fs, from: "11:00", to: "12:00"}
          - {name: login, state: critical, from: "10:00", to: "10:04:59"}
        """);

    assertThat(found).hasSize(1);
    assertThat(found.get(0).nodes()).isEmpty();
    assertThat(Duration.between(found.get(0).from(), found.get(0).to())).hasHours(1);
    assertThat(found.get(0).evidence().summary()).startsWith("fs critical");
  }

  @Test
  void aRuleSeesWhatSurroundsItsSubject() {
    String history =
        """
        partitions: [{name: gpu, nodes: "g[1-2]"}, {name: cpu, nodes: "c[1-2]"}]
        outages: [{nodes: "g1,c1", from: "10:00"}, {nodes: g2, from: "14:00"}]
        services: [{name: fs, load: 90, from: "14:05", to: "15:00"}]
        """;

    assertThat(suggest("Node(outages > 0) Partition(name == 'cpu')", history))
        .flatExtracting(Suggestion::nodes)
        .containsExactly("c1");
    assertThat(suggest("Node(outages > 0) not Cluster(nodesDown > 1)", history))
        .flatExtracting(Suggestion::nodes)
        .containsExactly("g2");
    assertThat(suggest("Cluster(outages > 0) Service(load > 80)", history))
        .flatExtracting(Suggestion::nodes)
        .containsExactly("g2");
    assertThat(suggest("Cluster(name == 'other') Service(load > 80)", history)).isEmpty();
    assertThat(suggest("Cluster(name == 'default') Service(load > 80)", history)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      @window("PT10M")                  | Job() Node(outages > 1)    | suggest | Job is a fact of one job
      @title("t")                       | Node(outages > 1)          | tag     | Node is a fact of cluster rules
      @title("t")                       | Node(outages > 1)          | suggest | needs the time over which to count
      @window("10m")                    | Node(outages > 1)          | suggest | ISO 8601
      @window("P8D")                    | Node(outages > 1)          | suggest | to a week
      @window("PT1H")                   | Job()                      | tag     | @window does not apply
      @window("PT1H") @overrides("any") | Node(outages > 1)          | suggest | @overrides does not apply
      @window("PT1H")                   | not Cluster(outages > 1)   | suggest | outside "not"
      @window("PT1H")                   | Cluster(outages > 1) not Node() | suggest | one node at a time
      @window("PT1H")                   | Node(endings > 1)          | suggest | must read a count
      @window("PT1H")                   | Service() Service() Service() | suggest | Simplify it
      @title("t")                       | Incident() Incident() Incident() Incident() | excuse | Simplify it
      @title("t")                       | Incident(group == "emergncy") | excuse | emergency
      """)
  void aFaultIsNamed(String annotations, String when, String call, String message) {
    assertThat(
            Fixtures.errors(
                JOB_RULE + Fixtures.rule("r", annotations, when, "verdict." + call + "();")))
        .singleElement()
        .asString()
        .contains(message);
  }

  @Test
  void anUnknownReasonGivesAWarning() {
    RuleSet rules =
        Fixtures.compile(
            Fixtures.tag("t", "Incident(reason in ('disk-work', 'cooling-failur'))"),
            rule(WINDOW + " @reason('gremlins')", "Node(outages > 1)"));

    assertThat(rules.warnings()).hasSize(2).asString().contains("cooling-failure", "gremlins");
  }

  @Test
  void aNewThresholdFailsItsTestUntilThatIsAccepted() {
    RuleFiles files =
        RuleFiles.of(
            Map.of(
                "r.drl",
                JOB_RULE + rule(WINDOW, "Node(outages > 1)"),
                "r.test.yaml",
                """
        cases:
          - history: {outages: [{nodes: n1, from: "10:00"}]}
            nodes: n1
          - history: {outage: []}
            matches: false
        """));
    RuleSet rules = Fixtures.compile(files);

    assertThat(RuleTests.run(files, rules))
        .flatExtracting(RuleTestResult::failures)
        .satisfiesExactly(
            first ->
                assertThat(first).isEqualTo("expected nodes: n1, but the rule suggested nothing."),
            second -> assertThat(second).contains("outage is not a known key", "outages"));
    assertThat(RuleTests.run(new RuleTestEdits(files, rules).accept(), rules))
        .extracting(RuleTestResult::passed)
        .containsExactly(true, false);
  }

  @Test
  void aClusterRuleIsTooFreeForAForm() {
    JsonNode form = RuleForms.of(RuleFiles.builtIn(), BUILT_IN).get("mass-failure");

    assertThat(form.path("kind").asString()).isEqualTo("suggestion");
    assertThat(form.path("tooFree").asString()).contains("cluster rule");
  }

  private static String rule(String annotations, String when) {
    return Fixtures.rule("r", annotations, when, "verdict.suggest();");
  }

  private static List<Suggestion> suggest(String when, String history) {
    return Fixtures.compile(JOB_RULE, rule(WINDOW, when))
        .suggest(TestHistory.read(new YAMLMapper().readTree(history)));
  }

  private static <T> List<T> shuffled(List<T> all, Predicate<T> wanted, Random random) {
    List<T> some = new ArrayList<>(all.stream().filter(wanted).toList());
    Collections.shuffle(some, random);
    return some;
  }
}
