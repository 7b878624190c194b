package org.jobverdict.rules;

import java.util.List;
import java.util.Locale;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.rules.verdict.Suggestion;

/**
 * Times the built-in cluster rules on an invented month. {@code benchmarks/run suggest} runs it.
 */
final class SuggestBenchmark {
  private SuggestBenchmark() {}

  public static void main(String[] args) throws InvalidRulesException {
    RuleSet rules = RuleSet.compile(RuleFiles.builtIn());
    for (int jobs : List.of(750_000, 75_000, 750_000)) {
      ClusterHistory history = new SeededMonth(1, 10_000, jobs).plant().history();
      long start = System.nanoTime();
      List<String> found = rules.suggest(history).stream().map(Suggestion::rule).toList();
      System.out.printf(
          Locale.ROOT, "%d jobs: %.2f s %s%n", jobs, (System.nanoTime() - start) / 1e9, found);
    }
  }
}
