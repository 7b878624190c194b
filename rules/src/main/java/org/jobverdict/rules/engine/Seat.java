package org.jobverdict.rules.engine;

import java.util.List;
import org.jobverdict.facts.job.Job;
import org.jobverdict.rules.syntax.RuleKind;
import org.jspecify.annotations.Nullable;

/**
 * One id, with the rules that can speak for it.
 *
 * @param index its place among the seats of the set, which are ordered by id
 * @param rules those that are switched on: overrides by name, and then the rule itself
 * @param named whether any rule looks for its finding, which otherwise need not become a fact
 */
record Seat(int index, String id, RuleKind kind, List<CompiledRule> rules, boolean named) {

  @Nullable CompiledRule inForce(Job job) {
    for (CompiledRule rule : rules) {
      if (rule.selects(job)) {
        return rule;
      }
    }
    return null;
  }
}
