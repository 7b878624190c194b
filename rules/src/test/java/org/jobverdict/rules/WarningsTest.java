package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.rules.Fixtures.compile;
import static org.jobverdict.rules.Fixtures.problem;
import static org.jobverdict.rules.Fixtures.tag;

import org.junit.jupiter.api.Test;

class WarningsTest {
  @Test
  void anUnknownMetricIsLegalAndGetsASuggestion() {
    RuleSet rules = compile(tag("r", "Metric(name in ('gpu-memroy', 'watts', 'load', 'cpu'))"));
    String sentence =
        " is not a built-in metric, so it is present only if your own data brings it.";

    assertThat(rules.warnings())
        .extracting(RuleError::toString)
        .containsExactly(
            "site.drl:4: rule \"r\": \"gpu-memroy\"" + sentence + " Did you mean \"gpu-memory\"?",
            "site.drl:4: rule \"r\": \"watts\"" + sentence);
    assertThat(rules.judge(Fixtures.job("metrics: {watts: 3}")).tags()).containsExactly("r");
  }

  @Test
  void twoProblemsOfEqualPriorityAreNamedOnce() {
    RuleSet rules =
        compile(
            problem("a", "@priority(5)", "Job()"),
            problem("b", "@priority(5)", "Job()"),
            problem("a-local", "@overrides('a')", "Job(cores > 1)"),
            problem("b-local", "@overrides('b')", "Job(cores > 1)"),
            problem("off", "@priority(5) @disabled(true)", "Job()"),
            problem("tip", "@priority(5) @kind('advice')", "Job()"),
            problem("later", "@priority(6)", "Job()"));

    assertThat(rules.warnings())
        .singleElement()
        .asString()
        .startsWith("site.drl:9: rule \"b\": the problem \"a\" (site.drl:1) also has priority 5");
  }

  @Test
  void aRuleThatNamesOneSwitchedOffIsPointedOut() {
    String off = Fixtures.rule("quiet", "@disabled(true)", "Job()", "verdict.tag();");
    String reader = problem("loud", "@priority(5)", "not Tag(id == 'quiet')");

    assertThat(compile(off, reader).warnings())
        .singleElement()
        .asString()
        .contains("rule \"loud\": the tag \"quiet\" is switched off, so it is never present.");
    assertThat(
            compile(off, reader.replace("@priority(5)", "@priority(5) @disabled(true)")).warnings())
        .isEmpty();
  }
}
