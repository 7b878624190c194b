package org.jobverdict.rules;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.engine.Suggester;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jobverdict.rules.verdict.Suggestion;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Runs the tests that stand beside rules as {@code <id>.test.yaml}, through the whole rule set. */
public final class RuleTests {
  /** A case costs what judging its job costs, so their number alone does not bound the time. */
  static final Duration TIME_LIMIT = Duration.ofSeconds(60);

  static final int MAX_CASES = 10_000;

  private static final String WHOLE_FILE = "the file";

  private final RuleSet ruleSet;
  private final Map<String, Rule> byName = new TreeMap<>();
  private final Set<String> ids = new TreeSet<>();
  private final List<RuleTestResult> results = new ArrayList<>();

  private final long deadline;
  private final Listener listener;
  private boolean stopped;

  /** Hears of each case that was judged and failed. */
  interface Listener {
    void failed(
        String file, int index, JsonNode body, Supplier<Map<String, @Nullable Object>> corrections);
  }

  private RuleTests(RuleSet ruleSet, Duration timeLimit, Listener listener) {
    deadline = processorNanos() + timeLimit.toNanos();
    this.listener = listener;
    this.ruleSet = ruleSet;
    for (Rule rule : ruleSet.rules()) {
      byName.put(rule.name(), rule);
      ids.add(rule.id());
    }
  }

  /** A result for each case, by file and line. The rule set is the one compiled from the files. */
  public static List<RuleTestResult> run(RuleFiles files, RuleSet ruleSet) {
    return run(files, ruleSet, TIME_LIMIT, (file, index, body, corrections) -> {});
  }

  static List<RuleTestResult> run(
      RuleFiles files, RuleSet ruleSet, Duration timeLimit, Listener listener) {
    RuleTests tests = new RuleTests(ruleSet, timeLimit, listener);
    files.tests().entrySet().stream()
        .takeWhile(file -> !tests.stopped)
        .forEach(file -> tests.runFile(file.getKey(), file.getValue()));
    return List.copyOf(tests.results);
  }

  private void runFile(String file, String text) {
    String name =
        file.substring(file.lastIndexOf('/') + 1, file.length() - RuleFiles.TEST_SUFFIX.length());
    try {
      checkLimits(0);
      Rule rule = byName.get(name);
      if (rule == null && !name.equals(RuleBook.SETTINGS)) {
        throw new TestFile.Unreadable(
            0,
            "a test file is named after its rule, and there is no rule \""
                + name
                + "\"."
                + Spelling.suggestion(name, byName.keySet()));
      }
      Suggester suggester = rule != null && rule.ofCluster() ? ruleSet.suggesterWith(rule) : null;
      Judge judge = ruleSet.judgeWith(suggester == null ? rule : null);
      int number = 0;
      for (TestFile.Case each : TestFile.read(text)) {
        checkLimits(each.line());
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
                suggester != null
                    ? runCase(file, number - 1, each, name, suggester)
                    : runCase(
                        file, number - 1, each, name, rule == null ? name : rule.id(), judge)));
      }
    } catch (TestFile.Unreadable e) {
      List<String> failures = List.of(Objects.requireNonNull(e.getMessage()));
      results.add(new RuleTestResult(file, e.line, name, WHOLE_FILE, null, failures));
    }
  }

  /** Not the clock, so that a busy machine fails no test. */
  private static long processorNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  private void checkLimits(int line) throws TestFile.Unreadable {
    boolean tooMany = results.size() >= MAX_CASES;
    stopped = tooMany || processorNanos() - deadline >= 0;
    if (stopped) {
      throw new TestFile.Unreadable(
          line,
          "the tests stop here, past the limit of "
              + (tooMany ? MAX_CASES + " cases" : TIME_LIMIT.toSeconds() + " s of processor time")
              + ". Remove some cases, or simplify the rules.");
    }
  }

  private List<String> runCase(
      String file, int index, TestFile.Case test, String name, String id, Judge judge) {
    if (!test.history().isEmpty()) {
      return List.of("\"history\" is for cluster rules. Put incidents and outages under \"job\".");
    }
    TestJob job;
    try {
      job = TestJob.read(test.job());
    } catch (IllegalArgumentException e) {
      return List.of("the job cannot be read: " + e.getMessage());
    }
    Expectations expectations = new Expectations(name, id, ids, job, judge);
    List<String> failures = expectations.check(test.body());
    if (!failures.isEmpty()) {
      listener.failed(file, index, test.body(), () -> expectations.corrections(test.body()));
    }
    return failures;
  }

  private List<String> runCase(
      String file, int index, TestFile.Case test, String name, Suggester suggester) {
    try {
      List<Suggestion> found = suggester.suggest(TestHistory.read(test.history()));
      ClusterExpectations expectations = new ClusterExpectations(name, found, test.body());
      List<String> failures = expectations.check();
      if (!failures.isEmpty()) {
        listener.failed(file, index, test.body(), expectations::corrections);
      }
      return failures;
    } catch (IllegalArgumentException e) {
      return List.of("the case cannot be read: " + e.getMessage());
    }
  }
}
