package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.jobverdict.rules.Fixtures.errors;
import static org.jobverdict.rules.Fixtures.tag;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sets that keep every limit on a single rule, and would still take minutes or gigabytes. */
class CostTest {
  @Test
  void branchesAreBoundedOverTheWholeSet() {
    String wide = "(Job(cores > 1) or Job(gpus > 1)) ".repeat(7);

    assertThat(errors(tag("small", "Job()") + join(100, "", i -> tag("r" + i, wide))))
        .singleElement()
        .asString()
        .startsWith("site.drl:8: rule \"r0\": the rules together have more than 20000 patterns")
        .contains("this one has 896.");
  }

  @Test
  void termsTimesWaysAreBounded() {
    String large =
        "Job($v0 : cores" + join(9, "", i -> ", $v%d : ($v%d + $v%<d)".formatted(i + 1, i));
    String any = "Metric(name in (" + join(10, ",", i -> "'m" + i + "'") + ")";

    assertThat(errors(tag("r", large + ") " + (any + ", avg < $v9".repeat(30) + ") ").repeat(3))))
        .singleElement()
        .asString()
        .contains("site.drl:1", "10000000 steps");
    assertThat(errors(join(200, "", i -> tag("r" + i, "Job(text matches '(.*a){300}')"))))
        .singleElement()
        .asString()
        .contains("10000000 steps");
  }

  @Test
  void noRegularExpressionOverflowsTheStack() {
    assertThat(errors(tag("r", "Job(text matches '(" + ".?".repeat(240) + "){1000}')")))
        .singleElement()
        .asString()
        .contains("site.drl:4", "2100 parts");
    assertThat(
            Fixtures.compile(tag("r", "Job(name matches '(?:.?){1000}')"))
                .judge(Fixtures.job("name: abc"))
                .tags())
        .containsExactly("r");
  }

  @Test
  void deepParenthesesAreBoundedBeforeTheyAreParsed() {
    String deep = "Job(" + join(32, ",", i -> "(".repeat(7) + "cores > 1" + ")".repeat(7)) + ")";

    assertThat(errors(Map.of("a.drl", tag("a", deep.repeat(24)), "b.drl", "junk")))
        .singleElement()
        .asString()
        .startsWith("a.drl:1: with this file, the rules are too involved");
  }

  @Test
  void checkingStopsAfterManyErrors() {
    List<RuleError> errors = errors("\\\n".repeat(5000));

    assertThat(errors).hasSize(201);
    assertThat(errors.get(200).message()).contains("after 200 errors");
  }

  @Test
  void testFilesHaveTheLimitsOfAFolder() {
    Map<String, String> files = new HashMap<>(Map.of("r.drl", tag("r", "Job()")));
    files.put("r.test.yaml", "#" + "ü".repeat(128 * 1024));
    assertThat(errors(files)).singleElement().asString().contains("r.test.yaml", "256 KiB");

    files.remove("r.test.yaml");
    IntStream.range(0, 17).forEach(i -> files.put(i + "/r.test.yaml", "#".repeat(256 * 1024)));
    assertThat(errors(files)).singleElement().asString().contains(".test.yaml files", "4 MiB");

    IntStream.range(0, 4000).forEach(i -> files.put(i + "/r.test.yaml", ""));
    assertThat(errors(files)).singleElement().asString().contains("4000 rule files");
  }

  @Test
  void aRunOfTestsStopsWithAFailureAtItsLimits() {
    String cases = "cases:\n" + "- matches: true\n".repeat(10_001);
    RuleFiles files =
        RuleFiles.of(
            Map.of("r.drl", tag("r", "Job()"), "r.test.yaml", cases, "z/r.test.yaml", cases));
    RuleSet rules = Fixtures.compile(files);

    assertThat(RuleTests.run(files, rules))
        .hasSize(10_001)
        .filteredOn(result -> !result.passed())
        .singleElement()
        .asString()
        .contains("10000 cases");
    assertThat(RuleTests.run(files, rules, Duration.ZERO, (file, index, body, expected) -> {}))
        .singleElement()
        .asString()
        .contains("60 s");
  }

  @Test
  void aJobHasABoundedNumberOfMetrics() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fixtures.job("metrics: {" + join(1001, ",", i -> "m" + i + ": 1") + "}"))
        .withMessageContaining("1000 metrics");
  }

  private static String join(int times, String between, IntFunction<String> text) {
    return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining(between));
  }
}
