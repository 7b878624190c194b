package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.rules.syntax.Rule;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CatalogueTest {
  private static RuleSet rules;
  private static List<RuleTestResult> results;

  @BeforeAll
  static void runTheCatalogue() throws InvalidRulesException {
    rules = RuleSet.compile(RuleFiles.builtIn());
    results = RuleTests.run(RuleFiles.builtIn(), rules);
  }

  @Test
  void compilesWithoutWarnings() {
    assertThat(rules.warnings()).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> everyCasePasses() {
    return results.stream()
        .map(
            result ->
                DynamicTest.dynamicTest(
                    result.rule() + ": " + result.name(),
                    () ->
                        assertThat(result.failures())
                            .as("%s:%d: %s", result.file(), result.line(), result.name())
                            .isEmpty()));
  }

  @Test
  void everyRuleHasFourCasesWithAHitAndAMissBesideIt() {
    for (Rule rule : rules.rules()) {
      String file = rule.file().replaceFirst("[^/]*$", rule.name() + ".test.yaml");
      assertThat(results.stream().filter(result -> result.file().equals(file)))
          .as(file)
          .hasSizeGreaterThanOrEqualTo(4)
          .extracting(RuleTestResult::expectsMatch)
          .contains(true, false);
    }
  }
}
