package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  @Test
  void aSitesOwnRuleBreaksNoShippedTest() throws InvalidRulesException {
    Map<String, String> files = new TreeMap<>(RuleFiles.builtIn().files());
    files.put("site.drl", "rule \"site\" @priority(1) when Job() then verdict.conclude(); end");
    RuleFiles extended = RuleFiles.of(files);

    assertThat(RuleTests.run(extended, RuleSet.compile(extended)))
        .filteredOn(result -> !result.passed())
        .isEmpty();
  }

  /** Outcomes depend on every rule, so they are expected here and not in the shipped tests. */
  @Test
  void theWholeCatalogueGivesTheExpectedVerdicts() throws IOException {
    Map<String, String> files = new TreeMap<>(RuleFiles.builtIn().files());
    List<String> lines = Files.readAllLines(Path.of("src/test/resources/catalogue-verdicts.txt"));
    for (String line : lines.subList(1, lines.size())) {
      String[] parts = line.split(" [|] ", 3);
      String file =
          files.keySet().stream()
              .filter(name -> ("/" + name).endsWith("/" + parts[0] + ".test.yaml"))
              .findFirst()
              .orElseThrow();
      String heading = "  - name: " + parts[1] + "\n";
      assertThat(files.get(file)).containsOnlyOnce(heading);
      files.put(file, files.get(file).replace(heading, heading + "    " + parts[2] + "\n"));
    }

    assertThat(RuleTests.run(RuleFiles.of(files), rules))
        .filteredOn(result -> !result.passed())
        .isEmpty();
  }
}
