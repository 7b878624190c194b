package org.jobverdict.service.authoring;

import java.util.List;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.RuleTestResult;
import org.jobverdict.rules.RuleTests;

/**
 * How a version's own tests came out.
 *
 * @param failures the first of them
 */
record TestReport(int passed, int failed, List<RuleError> failures) {
  private static final int MAX_LISTED = 200;

  static TestReport of(RuleFiles files, RuleSet rules) {
    List<RuleTestResult> results = RuleTests.run(files, rules);
    List<RuleTestResult> failed = results.stream().filter(result -> !result.passed()).toList();
    return new TestReport(
        results.size() - failed.size(),
        failed.size(),
        failed.stream()
            .limit(MAX_LISTED)
            .map(
                result ->
                    new RuleError(
                        result.file(),
                        result.line(),
                        result.name() + ": " + String.join(" ", result.failures())))
            .toList());
  }
}
