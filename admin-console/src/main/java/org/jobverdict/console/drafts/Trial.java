package org.jobverdict.console.drafts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored job as some version judges it.
 *
 * @param active what the active version makes of it
 */
public record Trial(
    Verdict verdict, Standing active, List<Rule> rules, Map<String, String> notMeasured) {

  /** An outcome with its main conclusion. */
  public record Standing(String outcome, @Nullable String conclusion) {}

  /** The job and what was found. */
  public record Verdict(
      String cluster,
      String id,
      @Nullable Instant submit,
      @Nullable String name,
      @Nullable String user,
      String outcome,
      @Nullable String conclusion,
      List<Conclusion> conclusions) {}

  /** A problem or a piece of advice. */
  public record Conclusion(String title, String advice) {}

  /** Why one rule did or did not match. */
  public record Rule(
      String id,
      String name,
      String file,
      int line,
      boolean matched,
      List<Condition> conditions,
      @Nullable String failure) {}

  /** A condition as written, with the values that decided it. */
  public record Condition(String text, boolean held, String reason) {}

  /** The rules that a file holds or tests. */
  public List<Rule> about(String file) {
    return rules.stream()
        .filter(
            rule ->
                rule.file().equals(file) || ("/" + file).endsWith("/" + rule.name() + Editor.TESTS))
        .toList();
  }

  public List<Rule> matched() {
    return rules.stream().filter(Rule::matched).toList();
  }
}
