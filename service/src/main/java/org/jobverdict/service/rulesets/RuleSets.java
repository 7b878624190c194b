package org.jobverdict.service.rulesets;

import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The rules by which the service judges: the built-in ones. */
@Component
public class RuleSets {
  private final RuleSet builtIn;

  RuleSets() throws InvalidRulesException {
    builtIn = RuleSet.compile(RuleFiles.builtIn());
  }

  /** A writer asks only once it holds the cluster's lock. */
  public Mono<RuleSet> active() {
    return Mono.just(builtIn);
  }
}
