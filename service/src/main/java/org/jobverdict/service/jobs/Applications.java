package org.jobverdict.service.jobs;

import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The tags that name an application, which are those of the rules in one folder. */
record Applications(Set<String> tags) {
  private static final String FOLDER = "applications/";

  static Applications of(RuleSet rules) {
    return new Applications(
        rules.rules().stream()
            .filter(rule -> rule.file().startsWith(FOLDER))
            .map(Rule::id)
            .collect(Collectors.toSet()));
  }

  @Nullable String in(Verdict verdict) {
    return verdict.tags().stream().filter(tags::contains).findFirst().orElse(null);
  }
}
