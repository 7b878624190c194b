package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTestsTest {
  private static final String RULES =
      Fixtures.indicator(
              "low", "@bound(\"lower\") @high(60)", "Metric(name == \"cpu\", $v : avg)", "$v")
          + Fixtures.problem("idle", "@advice(\"It had {cores}.\")", "Indicator(id == \"low\")")
          + Fixtures.problem("off", "@disabled(true)", "Job(cores > 4)")
          + Fixtures.problem("local", "@overrides(\"idle\")", "Job(partition == \"a\")");
  private static final RuleSet COMPILED = Fixtures.compile(RULES);
  private static final String SHARED = "job: {elapsedSeconds: 600, cores: 8, metrics: {cpu: 30}}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          low | matches: true, level: 0.5, outcome: inefficient, conclusion: idle
          low | job: {metrics: null}, matches: false, missing: [cpu], conclusion: null
          idle | advice: It had 8 cores., adviceHas: [8 cores], found: [low], notFound: [off]
          off | matches: true
          local | job: {partition: a}, matches: true, conclusion: idle
          local | matches: false, conclusion: idle
          settings | job: {elapsedSeconds: 59}, missing: [too-short]
          """)
  void aTrueCasePasses(String rule, String keys) {
    assertThat(run(rule, SHARED + "cases:\n- {" + keys + "}"))
        .singleElement()
        .extracting(RuleTestResult::failures)
        .isEqualTo(List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          low | matches: false | expected no match
          low | job: {metrics: {cpu: 70}}, matches: true | $v < 60 does not hold: the value is 70
          low | matches: yes please | true or false
          low | level: 0.6 | but it is 0.5
          idle | level: 1 | raised no indicator
          idle | advice: It had | but it is "It had 8 cores."
          idle | adviceHas: [9 cores] | expected advice with
          idle | outcome: efficient | but it is "inefficient"
          idle | conclusion: null | but it is "idle"
          idle | found: [off] | it is disabled
          idle | notFound: [low] | but it matched
          idle | notFound: [lwo] | there is no rule "lwo"
          idle | notFound: [] | expects nothing
          idle | missing: [cpu] | but it is []
          idle | job: {partition: a}, matches: true | "local" stands in
          idle | name: empty | expects nothing
          idle | matchs: true | Did you mean "matches"?
          idle | job: {core: 1}, matches: true | Did you mean "cores"?
          """)
  void aFalseCaseFailsAtItsLine(String rule, String keys, String message) {
    RuleTestResult result =
        run(rule, SHARED + "cases:\n- {outcome: inefficient}\n- {" + keys + "}").get(1);

    assertThat(result.failures()).singleElement().asString().contains(message);
    assertThat(result.line()).isEqualTo(4);
  }

  @Test
  void aFileThatCannotBeUsedFailsAsAWhole() {
    assertFails("idel", "cases: [{matches: true}]", 0, "Did you mean \"idle\"?");
    assertFails("idle", "", 1, "needs a list");
    assertFails("idle", "cases: []", 1, "needs a list");
    assertFails("idle", "job: {}\ncase: []", 2, "Did you mean \"cases\"?");
    assertFails("idle", "cases:\n- matches: true\n  matches: false", 3, "Duplicate");
    assertFails("idle", "cases:\n- a: b\n\tc: d", 3, "not valid YAML");
    assertFails("idle", "job: &j {}\ncases:\n- job: *j", 3, "aliases");
    assertFails("idle", "cases: [{matches: true}]\n---\ncases: []", 3, "one document");
    assertFails("idle", "cases:\n- text", 2, "a case has keys");
    assertFails("idle", "cases: " + "[".repeat(5000), 0, "depth");
  }

  private static void assertFails(String rule, String yaml, int line, String message) {
    List<RuleTestResult> results = run(rule, yaml);
    assertThat(results).hasSize(1);
    assertThat(results.get(0).failures()).singleElement().asString().contains(message);
    assertThat(results.get(0).line()).as(yaml).isEqualTo(line);
  }

  private static List<RuleTestResult> run(String rule, String yaml) {
    return RuleTests.run(
        RuleFiles.of(Map.of(Fixtures.FILE, RULES, "sub/" + rule + ".test.yaml", yaml)), COMPILED);
  }
}
