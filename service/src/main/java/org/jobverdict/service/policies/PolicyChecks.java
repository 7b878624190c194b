package org.jobverdict.service.policies;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Fields;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Holds policies against the active rules and the clusters, both of which change under them. */
@Component
class PolicyChecks {
  private static final int MOST_NOTES = 20;

  private final RuleSets ruleSets;
  private final Clusters clusters;

  /** A policy, with sentences on why it may do less than it says. */
  record CheckedPolicy(@JsonUnwrapped Policy policy, List<String> notes) {}

  PolicyChecks(RuleSets ruleSets, Clusters clusters) {
    this.ruleSets = ruleSets;
    this.clusters = clusters;
  }

  /** Gives what adds its notes to any policy. */
  Mono<Function<Policy, CheckedPolicy>> checker() {
    return ruleSets
        .active()
        .zipWhen(
            rules -> clusters.all().map(Cluster::name).collectList(),
            (rules, names) -> policy -> new CheckedPolicy(policy, notes(policy, rules, names)));
  }

  /** Refuses a conclusion that is no problem of the active rules, unless it was there before. */
  Mono<Void> requireProblems(Policy policy, List<String> before) {
    return ruleSets
        .active()
        .map(PolicyChecks::problems)
        .doOnNext(
            problems -> {
              for (String id : policy.conclusions()) {
                if (!problems.contains(id) && !before.contains(id)) {
                  throw Fields.bad(
                      "conclusions",
                      id,
                      "is not a problem of the active rules." + Spelling.suggestion(id, problems));
                }
              }
            })
        .then();
  }

  private static List<String> notes(Policy policy, RuleSet rules, List<String> clusters) {
    List<String> notes = new ArrayList<>();
    if (policy.window().toSeconds() < rules.minimumRunSeconds()) {
      notes.add(
          "The window is shorter than the %d s that the rules need, so no job will match."
              .formatted(Math.round(rules.minimumRunSeconds())));
    }
    List<String> problems = problems(rules);
    policy.conclusions().stream()
        .filter(id -> !problems.contains(id))
        .forEach(
            id ->
                notes.add(
                    "The active rules have no problem " + BadRecordException.quote(id) + "."));
    policy.clusters().stream()
        .filter(name -> !clusters.contains(name))
        .limit(MOST_NOTES)
        .forEach(
            name ->
                notes.add(
                    "There is no cluster %s yet.%s"
                        .formatted(
                            BadRecordException.quote(name), Spelling.suggestion(name, clusters))));
    return notes;
  }

  private static List<String> problems(RuleSet rules) {
    return rules.rules().stream()
        .filter(
            rule ->
                !rule.disabled()
                    && rule.action() instanceof Action.Conclude each
                    && each.category() != null)
        .map(Rule::id)
        .toList();
  }
}
