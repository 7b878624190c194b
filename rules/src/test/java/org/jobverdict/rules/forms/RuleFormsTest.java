package org.jobverdict.rules.forms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.jobverdict.rules.forms.Forms.json;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Indicator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RuleFormsTest {
  private static final RuleFiles CATALOGUE = RuleFiles.builtIn();
  private static final RuleForms BUILT_IN = Forms.of(CATALOGUE);

  private static final String SITE =
      """
      // The site's rules.
      rule "slow" // since March
          @bound("lower") @high(60) // measured
      when
          Metric(name == "cpu", $v : avg, !atMost) /* mean */
      then
          verdict.indicate($v);
      end

      rule "idle"
          @title("Idle") @category("low-cpu")
      when
          Job(cores > 8, // wide
              cores < gpus * 100, state != "FAILED")
          Indicator(id == "slow", level >= 0.5)
          not Tag(id == "x")
      then
          verdict.conclude();
      end

      rule "free" @bound("upper") @low(50)
      when Metric(name == "cpu", $v : avg) Job(cores > 1) then verdict.indicate(100 - $v); end
      """;

  @Test
  void builtInIndicatorsApplicationsAndConclusionsHaveForms() {
    int checked = 0;
    for (String name : BUILT_IN.names()) {
      JsonNode rule = BUILT_IN.get(name);
      String file = rule.get("file").asString();
      if (file.startsWith("indicators/") || file.startsWith("applications/")) {
        assertThat(rule.at("/form/otherConditions")).as(name).isEqualTo(json("[]"));
        checked++;
      } else if (rule.get("kind").asString().equals("conclusion")) {
        assertThat(rule.get("form").isObject()).as(name).isTrue();
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(50);
  }

  @Test
  void everyBuiltInRuleSentBackChangesNoByte() {
    for (String name : BUILT_IN.names()) {
      assertThat(BUILT_IN.put(name, Forms.JSON.readTree(BUILT_IN.get(name).toString())))
          .as(name)
          .isEqualTo(CATALOGUE);
    }
  }

  @Test
  void formsShowWhatTheRulesSay() {
    assertThat(BUILT_IN.get("amber").at("/form/keywords"))
        .isEqualTo(json("['pmemd', 'ambertools']"));
    assertThat(BUILT_IN.get("amber").at("/form/wholeWords")).isEqualTo(json("['amber']"));
    assertThat(Forms.of(SITE).get("idle").get("form"))
        .isEqualTo(
            json(
                """
                {'priority': 100, 'kind': 'problem', 'category': 'low-cpu', 'advice': '',
                 'conditions': [{'field': 'cores', 'operator': '>', 'value': 8},
                                {'field': 'state', 'operator': '!=', 'value': 'FAILED'}],
                 'keywords': [], 'wholeWords': [],
                 'indicators': [{'id': 'slow', 'min': 0.5, 'max': null}],
                 'requiredTags': [], 'forbiddenTags': ['x'],
                 'otherConditions': ['Job(cores < gpus * 100)']}"""));
  }

  @Test
  void anEditRewritesOnlyWhatChanges() {
    assertThat(patched("slow", "{'high': 50}")).isEqualTo(SITE.replace("@high(60)", "@high(50)"));
    assertThat(patched("slow", "{'reduction': 'max'}"))
        .isEqualTo(SITE.replace("$v : avg, !", "$v : max, !"));
    assertThat(patched("slow", "{'disabled': true, 'title': 'Slow'}"))
        .isEqualTo(
            SITE.replace("March\n", "March\n    @title(\"Slow\")\n")
                .replace("@high(60)", "@high(60) @disabled(true)"));
    assertThat(patched("idle", "{'forbiddenTags': []}"))
        .isEqualTo(SITE.replace("    not Tag(id == \"x\")\n", ""));
    assertThat(
            patched("idle", "{'conditions': [{'field': 'cores', 'operator': '>=', 'value': 4}]}"))
        .isEqualTo(SITE.replace("cores > 8", "cores >= 4").replace(", state != \"FAILED\"", ""));
    assertThat(patched("idle", "{'kind': 'advice'}"))
        .isEqualTo(
            SITE.replace("@category(\"low-cpu\")", "@kind(\"advice\")")
                .replace("\"Idle\") @kind", "\"Idle\")\n    @kind"));
  }

  @Test
  void conditionsOnTheOldMetricStayOnItWhenTheIndicatorMoves() {
    assertThat(patched("slow", "{'metric': 'gpu'}"))
        .contains(
            "Metric(name == \"gpu\", $v : avg) /* mean */\n    Metric(name == \"cpu\", !atMost)\n");
  }

  @Test
  void switchingOffAndOnAgainLeavesNoTrace() {
    RuleFiles off = BUILT_IN.patch("low-cpu", json("{'disabled': true}"));
    assertThat(Forms.of(off).get("low-cpu").get("disabled").asBoolean()).isTrue();
    assertThat(Forms.of(off).patch("low-cpu", json("{'disabled': false}"))).isEqualTo(CATALOGUE);
  }

  @Test
  void aRuleTooFreeSaysWhyAndKeepsItsAnnotationsEditable() {
    RuleForms forms = Forms.of(SITE);
    JsonNode free = forms.get("free");
    assertThat(free.get("form").isNull()).isTrue();
    assertThat(free.get("tooFree").asString()).contains("100 - $v");
    assertThat(free.at("/annotations/low").asInt()).isEqualTo(50);
    assertThat(forms.put("free", free).files()).containsEntry("a.drl", SITE);
    assertThat(patched("free", "{'low': 40}")).isEqualTo(SITE.replace("@low(50)", "@low(40)"));
  }

  @Test
  void aNewRuleIsWrittenAsAPersonWould() {
    RuleFiles files =
        BUILT_IN.put(
            "wide-and-idle",
            json(
                """
                {'kind': 'conclusion', 'title': 'Wide and idle', 'form': {
                  'priority': 15, 'category': 'low-cpu', 'advice': 'Use under {cores}.',
                  'conditions': [{'field': 'cores', 'operator': '>', 'value': 512},
                                 {'attribute': 'project', 'operator': 'in', 'value': ['a', 'b']},
                                 {'metric': 'gpu', 'operator': '>', 'value': 5, 'not': true}],
                  'indicators': [{'id': 'low-cpu', 'min': 0.5}], 'forbiddenTags': ['jupyter']}}"""));
    assertThat(files.files().get("conclusions/wide-and-idle.drl"))
        .isEqualTo(
            """
            rule "wide-and-idle"
                @title("Wide and idle")
                @priority(15) @category("low-cpu")
                @advice("Use under {cores}.")
            when
                Job(cores > 512, attribute("project") in ("a", "b"))
                not Metric(name == "gpu", avg > 5)
                Indicator(id == "low-cpu", level >= 0.5)
                not Tag(id == "jupyter")
            then
                verdict.conclude();
            end
            """);
  }

  @Test
  void anOverrideChangesTheThresholdInItsPartitionAlone() {
    RuleFiles made = BUILT_IN.override("low-cpu", json("{'partitions': ['io'], 'high': 20}"));
    assertThat(lowCpu(made, "io")).isEmpty();
    assertThat(lowCpu(made, "main")).containsExactly(60.0);

    RuleFiles edited =
        Forms.of(made).override("low-cpu", json("{'partitions': ['io'], 'high': 40}"));
    assertThat(edited.files().keySet()).isEqualTo(made.files().keySet());
    assertThat(lowCpu(edited, "io")).containsExactly(40.0);
    JsonNode override = Forms.of(edited).get("low-cpu-in-io");
    assertThat(override.get("id").asString()).isEqualTo("low-cpu");
    assertThat(override.get("partitions")).isEqualTo(json("['io']"));

    RuleFiles inheriting = Forms.of(edited).patch("low-cpu-in-io", json("{'high': null}"));
    assertThat(lowCpu(Forms.of(inheriting).patch("low-cpu", json("{'high': 55}")), "io"))
        .containsExactly(55.0);
    assertThatExceptionOfType(InvalidFormException.class)
        .isThrownBy(() -> Forms.of(made).delete("low-cpu"))
        .withMessageContaining("low-cpu-in-io");
    assertThat(Forms.of(made).delete("low-cpu-in-io")).isEqualTo(CATALOGUE);
  }

  @Test
  void aNewOverrideOfARuleThatIsOffIsOffUnlessItSaysOtherwise() {
    RuleForms off = Forms.of(BUILT_IN.patch("low-cpu", json("{'disabled': true}")));
    assertThat(lowCpu(off.override("low-cpu", json("{'partitions': ['io'], 'high': 40}")), "io"))
        .isEmpty();
    JsonNode on = json("{'partitions': ['io'], 'disabled': false}");
    assertThat(lowCpu(off.override("low-cpu", on), "io")).containsExactly(60.0);
  }

  @Test
  void anOverridesConditionsNeverJoinItsSelector() {
    RuleFiles files =
        Forms.of(SITE)
            .override(
                "slow",
                json(
                    """
                    {'clusters': ['a', 'b'],
                     'conditions': [{'field': 'cores', 'operator': '>', 'value': 4}]}"""));
    assertThat(files.files().get("slow-in-a-b.drl"))
        .contains("when\n    Job(cluster in (\"a\", \"b\"))\n", "\n    Job(cores > 4)\n");
  }

  @Test
  void deletingTakesTheTestsAndLeavesTheFilesOtherRules() {
    RuleFiles files =
        RuleFiles.of(
            Map.of("a.drl", SITE, "t/idle.test.yaml", "cases: []", "not-idle.test.yaml", ""));
    RuleFiles after = Forms.of(files).delete("idle");
    assertThat(after.files())
        .containsOnlyKeys("a.drl", "not-idle.test.yaml")
        .containsEntry("a.drl", SITE.replaceFirst("(?s)rule \"idle\".*?\nend\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          slow | {'hihg': 5} | hihg | Did you mean "high"?
          slow | {'high': '5'} | high | give a number
          slow | {'high': 1e999} | high | give a number
          slow | {'high': null} | high | needs @high
          slow | {'title': 'T', 'low': 70} | low | greater than
          slow | {'bound': null} | bound | needs one
          slow | {'advice': 'x'} | advice | no such field
          slow | {'kind': 'tag'} | kind | cannot change
          slow | {'name': 'other'} | name | cannot change
          slow | {'partitions': ['a']} | partitions | only an override
          slow | {'high': 5, 'form': {'high': 6}} | high | twice
          slow | {'title': 'a\\\\b'} | title | backslash
          slow | {'title': 'a\\u0000b'} | title | U+0000
          slow | [] | body | give an object
          idle | {'title': 'T', 'advice': 'Use {corse}.'} | advice | Did you mean "cores"?
          idle | {'priority': 1.5} | priority | whole number
          idle | {'otherConditions': []} | otherConditions | only in the rule
          idle | {'keywords': ['a\\u0022); end']} | keywords | double quote
          idle | {'indicators': [{'id': 'slow', 'min': 50}]} | indicators[0].min | between 0 and 1
          idle | {'conditions': [{'field': 'corse'}]} | conditions[0].field | "cores"
          idle | {'conditions': [{'field': 'cores', 'value': 'x'}]} | conditions[0].value | number
          idle | {'title': 'T', 'conditions': [{'field': 'state', 'value': 'FAILD'}]} | conditions | FAILED
          free | {'metric': 'gpu'} | metric | only in the rule
          """)
  void aRefusalNamesTheField(String name, String body, String field, String words) {
    assertThatExceptionOfType(InvalidFormException.class)
        .isThrownBy(() -> patched(name, body))
        .withMessageContaining(words)
        .extracting(InvalidFormException::field)
        .isEqualTo(field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          new | {'title': 'T'} | kind
          new | {'kind': 'conclusion'} | conditions
          new | {'kind': 'indicator', 'bound': 'upper'} | metric
          new | {'kind': 'tag', 'keywords': ['a'], 'file': '../b.drl'} | file
          new | {'kind': 'tag', 'requiredTags': ['new']} | requiredTags
          new | {'overrides': 'slow'} | partitions
          new | {'overrides': 'none', 'partitions': ['a']} | overrides
          a" when | {'kind': 'tag', 'keywords': ['a']} | name
          settings | {'kind': 'tag', 'keywords': ['a']} | name
          """)
  void aNewRuleThatCannotStandIsRefused(String name, String body, String field) {
    assertThatExceptionOfType(InvalidFormException.class)
        .isThrownBy(() -> Forms.of(SITE).put(name, json(body)))
        .extracting(InvalidFormException::field)
        .isEqualTo(field);
  }

  @Test
  void anEditThatWouldMeanSomethingElseIsRefused() {
    RuleForms forms =
        Forms.of(
            SITE
                + "rule \"all\" @overrides(\"slow\") when Job() Metric(name == \"cpu\", $v : avg)"
                + " then verdict.indicate($v); end");
    // The new pattern would become the one that selects the override's jobs.
    assertThatExceptionOfType(InvalidFormException.class)
        .isThrownBy(
            () -> forms.patch("all", json("{'conditions': [{'field': 'cores', 'value': 4}]}")))
        .withMessageStartingWith("conditions: this rule's DRL would not read back");
  }

  private static String patched(String name, String body) {
    return Forms.of(SITE).patch(name, json(body)).files().get("a.drl");
  }

  private static List<Double> lowCpu(RuleFiles files, String partition) {
    RuleSet rules = Forms.compile(files);
    JsonNode job =
        json(
            "{'id': '1', 'state': 'COMPLETED', 'elapsedSeconds': 3600, 'cores': 8, 'partition': '"
                + partition
                + "', 'metrics': {'cpu': 30}}");
    return rules.judge(JobJson.read(job, ReadOptions.in(ZoneOffset.UTC))).indicators().stream()
        .filter(indicator -> indicator.id().equals("low-cpu"))
        .map(Indicator::high)
        .toList();
  }
}
