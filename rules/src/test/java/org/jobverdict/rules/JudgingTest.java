package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.rules.Fixtures.compile;
import static org.jobverdict.rules.Fixtures.indicator;
import static org.jobverdict.rules.Fixtures.job;
import static org.jobverdict.rules.Fixtures.problem;
import static org.jobverdict.rules.Fixtures.rule;
import static org.jobverdict.rules.Fixtures.tag;

import java.util.List;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.junit.jupiter.api.Test;

class JudgingTest {
  private static final String CPU = "Metric(name == \"cpu\", $v : avg)";
  private static final String LOWER = "@bound(\"lower\") @high(60)";
  private static final String UPPER = "@bound(\"upper\") @low(10) @high(30)";
  private static final String LOW_CPU = indicator("low-cpu", "@title(\"Low\") " + LOWER, CPU, "$v");
  private static final String IDLE = problem("idle", "", "Indicator(id == \"low-cpu\")");
  private static final RuleSet RULES =
      compile(
          IDLE,
          LOW_CPU,
          problem("crashed", "@priority(5) @category(\"launch-error\")", "Job(exitCode > 0)"),
          problem("note", "@priority(1) @kind(\"advice\")", "Job(cores > 4)"),
          rule("node", "@title(\"Node\")", "Job(state == \"NODE_FAIL\")", "verdict.excuse();"));

  @Test
  void aShareThatIsMissingIsToldApartFromTheAmountThatIsKnown() {
    RuleSet rules = Fixtures.compile(Fixtures.tag("r", "not Metric(name == \"gpu-memory\")"));

    assertThat(rules.explain(Fixtures.job("gpus: 1, metrics: {gpu-memory-bytes: 0}")).rules())
        .flatExtracting(Explanation.RuleResult::conditions)
        .extracting(Explanation.ConditionResult::reason)
        .containsExactly("no metric gpu-memory (gpu-memory-bytes is known, but not as a share)");
  }

  @Test
  void theFirstProblemIsTheConclusionAndAdviceIsNone() {
    Verdict verdict = RULES.judge(job("cores: 8, exitCode: 1, metrics: {cpu: 12.504}"));

    assertThat(verdict.outcome()).isEqualTo(Outcome.INEFFICIENT);
    assertThat(verdict.conclusion().id()).isEqualTo("crashed");
    assertThat(verdict.conclusions())
        .extracting(each -> each.id() + " " + each.category())
        .containsExactly("note null", "crashed launch-error", "idle other");
    assertThat(verdict.usage().cpuPercent()).isEqualTo(12.5);
    assertThat(RULES.judge(job("cores: 8, metrics: {cpu: 60}")).outcome())
        .isEqualTo(Outcome.EFFICIENT);
  }

  @Test
  void wasteIsTheIdleShareAndNullWhereThatIsUnknown() {
    assertThat(waste("cores: 8, gpus: 2, metrics: {cpu: 25, gpu: 10}")).isEqualTo("6.0 1.8");
    assertThat(waste("cores: 8, gpus: 2, metrics: {cpu: 25}")).isEqualTo("6.0 null");
    assertThat(waste("cores: 8, partition: gpu, exitCode: 1")).isEqualTo("null null");
    assertThat(waste("cores: 8, exitCode: 1, metrics: {cpu: 130}")).isEqualTo("0.0 0.0");
    assertThat(waste("cores: 8, exitCode: 1, elapsedSeconds: 9, metrics: {cpu: 50}"))
        .isEqualTo("0.01 0.0");
    assertThat(waste("cores: 8, metrics: {cpu: 70}")).isEqualTo("0.0 0.0");
  }

  @Test
  void anExcuseCountsOnlyBesideAProblem() {
    Verdict excused = RULES.judge(job("state: NODE_FAIL, cores: 2, metrics: {cpu: 1}"));

    assertThat(excused.outcome()).isEqualTo(Outcome.EXCUSED);
    assertThat(excused.excuse()).isEqualTo(new Verdict.Excuse("node", "Node", "", null));
    assertThat(excused.conclusion().id()).isEqualTo("idle");
    assertThat(excused.waste()).isEqualTo(Verdict.Waste.NONE);
    assertThat(RULES.judge(job("state: NODE_FAIL, metrics: {cpu: 90}")).excuse()).isNull();
  }

  @Test
  void whatIsMissingMakesTheOutcomeUnknown() {
    assertThat(missing("gpus: 1")).containsExactly("cpu", "gpu");
    assertThat(missing("gpus: 1, metrics: {cpu: 90}")).containsExactly("gpu");
    assertThat(missing("metrics: {cpu: {avg: 1, coverage: 0.4}}")).containsExactly("cpu");
    assertThat(missing("elapsedSeconds: 59, metrics: {cpu: 1}")).containsExactly("too-short");
    assertThat(missing("state: PENDING, elapsedSeconds: 0")).containsExactly("not-started");
  }

  @Test
  void theMinimumRunTimeIsASetting() {
    RuleSet rules = compile(LOW_CPU, IDLE, rule("settings", "@minimumRunSeconds(600)", "", ""));

    assertThat(rules.judge(job("elapsedSeconds: 599, metrics: {cpu: 1}")).indicators()).isEmpty();
    assertThat(rules.judge(job("elapsedSeconds: 600, metrics: {cpu: 1}")).indicators()).hasSize(1);
    assertThat(RULES.judge(job("elapsedSeconds: 60, metrics: {cpu: 1}")).indicators()).hasSize(1);
  }

  @Test
  void levelsRunFromTheThresholdAndAreClamped() {
    RuleSet rules =
        compile(
            indicator("a", "@bound(\"lower\") @low(20) @high(40)", CPU, "$v"),
            indicator("b", UPPER, CPU, "$v"),
            indicator("c", "@bound(\"upper\") @low(10)", CPU, "$v"),
            indicator("d", LOWER, "Job($n : tasks)", "$n"));

    assertThat(levels(rules, "metrics: {cpu: 10}")).containsExactly("a 1.0");
    assertThat(levels(rules, "metrics: {cpu: 25}")).containsExactly("a 0.75", "b 0.75", "c 1.0");
    assertThat(levels(rules, "metrics: {cpu: 40}")).containsExactly("b 1.0", "c 1.0");
  }

  @Test
  void aBoundProvesLowUseOnly() {
    RuleSet rules =
        compile(
            LOW_CPU,
            indicator("high", UPPER, CPU, "$v"),
            indicator("inverse", "@bound(\"lower\") @high(90)", CPU, "100 - $v"),
            indicator("peak", UPPER, "$m : Metric(name == \"cpu\")", "$m.max"));

    Verdict verdict = rules.judge(job("metrics: {cpu: {max: 30}}"));
    assertThat(verdict.indicators())
        .extracting(each -> each.id() + " " + each.atMost())
        .containsExactly("low-cpu true", "peak false");
    assertThat(verdict.atMost()).containsExactly("cpu", "cpu-core");
    assertThat(levels(rules, "metrics: {cpu: {avg: 30, max: 30}}")).hasSize(4);
  }

  @Test
  void aRuleWithSeveralMatchesCountsOnceWithTheStrongest() {
    RuleSet rules =
        compile(
            indicator("hot", UPPER, "Metric(name in (\"a\", \"b\"), $v : avg)", "$v"),
            problem("twice", "", "Job() or Indicator(id == \"hot\")"),
            tag("mild", "Indicator(id == \"hot\", level < 0.5)"));

    for (String metrics : List.of("metrics: {a: 15, b: 25}", "metrics: {a: 25, b: 15}")) {
      assertThat(levels(rules, metrics)).containsExactly("hot 0.75");
      assertThat(rules.judge(job(metrics)).conclusions()).hasSize(1);
      assertThat(rules.judge(job(metrics)).tags()).isEmpty();
    }
  }

  @Test
  void aFailedRuleIsNamedAndItsAbsenceAccusesNobody() {
    RuleSet rules =
        compile(
            indicator("ratio", UPPER, "$j : Job()", "$j.cores / $j.gpus"),
            tag("fed", "Indicator(id == \"ratio\")"),
            problem("starved", "", "not Tag(id == \"fed\")"));

    Explanation explanation = rules.explain(job("cores: 8, gpus: 0, metrics: {cpu: 99}"));
    assertThat(explanation.verdict().outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(explanation.verdict().missing()).containsExactly("rule-error");
    assertThat(explanation.verdict().failures())
        .extracting(Verdict.Failure::rule)
        .containsExactly("ratio", "starved");
    assertThat(explanation.rules().get(0).failure()).startsWith("$j.cores / $j.gpus is infinite");
    assertThat(rules.judge(job("cores: 8, gpus: 1")).conclusion().id()).isEqualTo("starved");
  }

  @Test
  void aDisputeIsAFactOfItsOwnJobAloneAndIsExplained() {
    RuleSet rules = compile(tag("with", "Dispute()"), tag("without", "not Dispute()"));
    Explanation disputed =
        rules.explain(job("elapsedSeconds: 1"), Circumstances.NONE.withAcceptedDispute());
    Explanation next = rules.explain(job(""));

    assertThat(disputed.verdict().tags()).containsExactly("with");
    assertThat(disputed.rules().get(0).conditions().get(0).reason())
        .isEqualTo("a dispute was accepted");
    assertThat(next.verdict().tags()).containsExactly("without");
    assertThat(next.rules().get(0).conditions().get(0).reason())
        .isEqualTo("no dispute was accepted");
  }

  @Test
  void tooManyFiringsAreAnErrorAndTheNextJobIsUnharmed() {
    RuleSet rules = compile(problem("wild", "", "Metric() " + "(Job() or Job()) ".repeat(7)));
    JobRecord.Builder crowded = job("").toBuilder();
    crowded.metrics =
        IntStream.range(0, 800).mapToObj(i -> Metric.average("m" + i, 1, Metric.SERIES)).toList();

    Verdict verdict = rules.judge(crowded.build());
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(verdict.failures()).extracting(Verdict.Failure::rule).containsExactly("wild");
    assertThat(rules.judge(job("metrics: {cpu: 1}")).missing()).isEmpty();
  }

  @Test
  void anOverrideStandsInForTheJobsItSelectsAndTheFirstByNameWins() {
    String overrides = "@overrides(\"low-cpu\") ";
    RuleSet rules =
        compile(
            indicator("z", overrides + "@high(40)", "Job(cores > 4) " + CPU, "$v"),
            LOW_CPU,
            IDLE,
            indicator("m", overrides + "@high(20)", CPU + " Job(partition == \"io\")", "$v"));

    assertThat(levels(rules, "metrics: {cpu: 30}")).containsExactly("low-cpu 0.5");
    assertThat(levels(rules, "cores: 8, metrics: {cpu: 30}")).containsExactly("low-cpu 0.25");
    assertThat(levels(rules, "cores: 8, partition: io, metrics: {cpu: 30}")).isEmpty();
    Explanation explanation = rules.explain(job("partition: io, metrics: {cpu: 10}"));
    assertThat(explanation.verdict().conclusions()).extracting(Conclusion::id).containsOnly("idle");
    assertThat(explanation.rules())
        .extracting(each -> each.id() + " " + each.name() + " " + each.title())
        .containsExactly("low-cpu m Low", "idle idle idle");
  }

  @Test
  void aDisabledRuleFindsNothingButItsOverrideDoes() {
    RuleSet rules =
        compile(
            problem("big", "@disabled(true) @advice(\"Less.\")", "Job()"),
            problem("big-here", "@overrides(\"big\")", "Job(partition == \"a\") Job(cores > 4)"));

    assertThat(rules.judge(job("cores: 8")).conclusions()).isEmpty();
    assertThat(rules.judge(job("cores: 2, partition: a")).conclusions()).isEmpty();
    assertThat(rules.judge(job("cores: 8, partition: a")).conclusion().advice()).isEqualTo("Less.");
    assertThat(compile(problem("off", "@disabled", "Job()")).judge(job("")).conclusions())
        .isEmpty();
  }

  @Test
  void anExplanationGivesEveryConditionWithItsValues() {
    RuleSet rules =
        compile(
            LOW_CPU,
            tag("wide", "Job(cores > 4)"),
            problem(
                "p",
                "",
                """
                Job(cores > 1, tasks > 1, memoryBytes > 4e9)
                Indicator(id == "low-cpu", level >= 0.9)
                not Tag(id == "wide")
                (Metric(name == "gpu") or Job(mentions("a", "sim")))\
                """));

    assertThat(conditions(rules, "name: sim, cores: 8, memoryBytes: 2G, metrics: {cpu: {max: 15}}"))
        .containsExactly(
            "+ Metric(name == \"cpu\", $v : avg): cpu is at most 15 %",
            "+ $v < 60: the value is at most 15, level 0.75",
            "+ Job(cores > 4): cores is 8",
            "- Job(cores > 1, tasks > 1, memoryBytes > 4e9): tasks is not known,"
                + " memoryBytes is 2 GiB",
            "- Indicator(id == \"low-cpu\", level >= 0.9): level of low-cpu is 0.75",
            "- not Tag(id == \"wide\"): tagged wide",
            "+ Metric(name == \"gpu\") or Job(mentions(\"a\", \"sim\")): the job mentions \"sim\"");
    assertThat(conditions(rules, "").get(0)).endsWith("cpu is missing (no CPU time was recorded)");
    assertThat(conditions(rules, "elapsedSeconds: 5").get(0)).contains("the run was under 60 s");
  }

  private static List<String> conditions(RuleSet rules, String job) {
    return rules.explain(job(job)).rules().stream()
        .flatMap(rule -> rule.conditions().stream())
        .map(each -> (each.held() ? "+ " : "- ") + each.text() + ": " + each.reason())
        .toList();
  }

  private static List<String> levels(RuleSet rules, String job) {
    List<Indicator> indicators = rules.judge(job(job)).indicators();
    return indicators.stream().map(each -> each.id() + " " + each.level()).toList();
  }

  private static String waste(String job) {
    Verdict.Waste waste = RULES.judge(job(job)).waste();
    return waste.coreHours() + " " + waste.gpuHours();
  }

  private static List<String> missing(String job) {
    Verdict verdict = RULES.judge(job(job));
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNKNOWN);
    return verdict.missing();
  }
}
