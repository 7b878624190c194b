package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.syntax.Rule;
import tools.jackson.databind.JsonNode;

/** Runs the tests that stand beside rules as {@code <id>.test.yaml}, through the whole rule set. */
public final class RuleTests {
  private static final String WHOLE_FILE = "the file";
  private static final String SETTINGS = "settings";

  private final RuleSet ruleSet;
  private final Map<String, Rule> byName = new TreeMap<>();
  private final Set<String> ids = new TreeSet<>();
  private final List<RuleTestResult> results = new ArrayList<>();

  private RuleTests(RuleSet ruleSet) {
    this.ruleSet = ruleSet;
    for (Rule rule : ruleSet.rules()) {
      byName.put(rule.name(), rule);
      ids.add(rule.id());
    }
  }

  /** A result for each case, by file and line. The rule set is the one compiled from the files. */
  public static List<RuleTestResult> run(RuleFiles files, RuleSet ruleSet) {
    RuleTests tests = new RuleTests(ruleSet);
    files.tests().forEach(tests::runFile);
    return List.copyOf(tests.results);
  }

  private void runFile(String file, String text) {
    String name =
        file.substring(file.lastIndexOf('/') + 1, file.length() - RuleFiles.TEST_SUFFIX.length());
    try {
      Rule rule = byName.get(name);
      if (rule == null && !name.equals(SETTINGS)) {
        throw new TestFile.Unreadable(
            0,
            "a test file is named after its rule, and there is no rule \""
                + name
                + "\"."
                + Spelling.suggestion(name, byName.keySet()));
      }
      Judge judge = ruleSet.judgeWith(rule);
      int number = 0;
      for (TestFile.Case each : TestFile.read(text)) {
        JsonNode title = each.body().path("name");
        JsonNode matches = each.body().path("matches");
        number++;
        results.add(
            new RuleTestResult(
                file,
                each.line(),
                name,
                title.isValueNode() && !title.isNull() ? title.asString() : "case " + number,
                matches.isBoolean() ? Boolean.valueOf(matches.booleanValue()) : null,
                runCase(each, name, rule == null ? name : rule.id(), judge)));
      }
    } catch (TestFile.Unreadable e) {
      List<String> failures = List.of(Objects.requireNonNull(e.getMessage()));
      results.add(new RuleTestResult(file, e.line, name, WHOLE_FILE, null, failures));
    }
  }

  private List<String> runCase(TestFile.Case test, String name, String id, Judge judge) {
    TestJob job;
    try {
      job = TestJob.read(test.job());
    } catch (IllegalArgumentException e) {
      return List.of("the job cannot be read: " + e.getMessage());
    }
    return new Expectations(name, id, ids, job.explain(judge)).check(test.body());
  }
}
