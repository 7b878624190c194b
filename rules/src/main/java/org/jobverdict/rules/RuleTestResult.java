package org.jobverdict.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one case of a test file came out. A file that cannot be read gives one failed result.
 *
 * @param rule the id of the rule under test
 * @param expectsMatch what the case says under {@code matches}, if anything
 * @param failures a sentence for each expectation that was not met
 */
public record RuleTestResult(
    String file,
    int line,
    String rule,
    String name,
    @Nullable Boolean expectsMatch,
    List<String> failures) {

  public RuleTestResult {
    failures = List.copyOf(failures);
  }

  public boolean passed() {
    return failures.isEmpty();
  }
}
