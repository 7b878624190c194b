package org.jobverdict.service.authoring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.change.Difference;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.suggestions.SuggestionTrial;

/** Adds up a backtest. Its size grows with rules and users, not with jobs. Not thread-safe. */
final class BacktestTally {
  private static final double HIGH_LEVEL = 0.8;

  private final RuleSet rules;
  private final Set<String> editedRules;
  private final long total;
  private final SuggestionTrial suggestions;
  private final JobGroup changed = new JobGroup();
  private final Map<Move, JobGroup> moves = new HashMap<>();
  private final Map<String, JobGroup> uncovered = new TreeMap<>();
  private final Map<String, Counts> byRule = new HashMap<>();
  private long jobs;

  /** A stored standing, and the verdict of the version under test. */
  record Pair(Standing before, Verdict after) {}

  private record Move(Standing from, Standing to) {}

  private static final class Counts {
    long matched;
    long main;
    long failed;
    String failure = "";
  }

  BacktestTally(RuleSet rules, RuleSet active, long total) {
    this.suggestions = new SuggestionTrial(active);
    this.editedRules = editedRules(active, rules);
    this.rules = rules;
    this.total = total;
  }

  /** The ids of those that were added or changed, be it by an override. */
  private static Set<String> editedRules(RuleSet before, RuleSet after) {
    RuleFiles none = RuleFiles.of(Map.of());
    Set<String> names =
        Difference.between(none, before, none, after).rules().stream()
            .map(Difference.RuleChange::name)
            .collect(Collectors.toSet());
    return after.rules().stream()
        .filter(rule -> names.contains(rule.name()))
        .map(Rule::id)
        .collect(Collectors.toSet());
  }

  BacktestTally add(List<Pair> pairs) {
    for (Pair pair : pairs) {
      jobs++;
      Verdict verdict = pair.after();
      Standing after = Standing.of(verdict);
      if (!after.equals(pair.before())) {
        changed.add(verdict.job());
        suggestions.changed(pair.before().conclusion(), verdict);
        moves
            .computeIfAbsent(new Move(pair.before(), after), move -> new JobGroup())
            .add(verdict.job());
      }
      countRules(verdict);
    }
    return this;
  }

  SuggestionTrial suggestions() {
    return suggestions;
  }

  /** Until it is finished, nothing is said of rules that have not matched yet. */
  Backtest result(boolean finished) {
    List<Rule> active =
        rules.rules().stream()
            .filter(rule -> !rule.disabled() && rule.overrides() == null)
            .toList();
    List<RuleError> warnings = new ArrayList<>(rules.warnings());
    if (finished) {
      active.stream()
          .filter(Rule::ofCluster)
          .forEach(rule -> of(rule.id()).matched = suggestions.foundBy(rule.id()));
    }
    if (finished && jobs > 0) {
      // A cluster rule that finds nothing is good news.
      active.stream().filter(rule -> !rule.ofCluster()).forEach(rule -> warn(rule, warnings));
      uncovered.forEach((id, group) -> warnings.add(uncoveredWarning(id, group, active)));
    }
    return new Backtest(
        rules.version(),
        jobs,
        finished ? jobs : Math.max(jobs, total),
        changed.jobs(),
        changed.users(),
        changed.coreHours(),
        changed.gpuHours(),
        transitions(),
        changed.mostTouchedUsers(),
        active.stream()
            .map(Rule::id)
            .map(id -> new Backtest.RuleResult(id, of(id).matched, of(id).main, of(id).failed))
            .toList(),
        uncovered.entrySet().stream()
            .map(
                each ->
                    new Backtest.Uncovered(
                        each.getKey(), each.getValue().jobs(), each.getValue().samples()))
            .toList(),
        finished ? suggestions.changes() : null,
        warnings);
  }

  private void countRules(Verdict verdict) {
    verdict.tags().forEach(id -> of(id).matched++);
    for (Conclusion conclusion : verdict.conclusions()) {
      of(conclusion.id()).matched++;
    }
    for (Indicator indicator : verdict.indicators()) {
      of(indicator.id()).matched++;
      if (indicator.level() >= HIGH_LEVEL && verdict.conclusions().isEmpty()) {
        uncovered.computeIfAbsent(indicator.id(), id -> new JobGroup()).add(verdict.job());
      }
    }
    if (verdict.conclusion() != null) {
      of(verdict.conclusion().id()).main++;
    }
    if (verdict.excuse() != null) {
      of(verdict.excuse().id()).matched++;
    }
    for (Verdict.Failure failure : verdict.failures()) {
      Counts counts = of(idOf(failure.rule()));
      counts.failed++;
      counts.failure = "on job " + verdict.job().id() + ", " + failure.message();
    }
  }

  private String idOf(String name) {
    return rules.rules().stream()
        .filter(rule -> rule.name().equals(name))
        .map(Rule::id)
        .findFirst()
        .orElse(name);
  }

  private Counts of(String id) {
    return byRule.computeIfAbsent(id, any -> new Counts());
  }

  private List<Backtest.Transition> transitions() {
    return moves.entrySet().stream()
        .map(
            each -> {
              JobGroup group = each.getValue();
              return new Backtest.Transition(
                  each.getKey().from(),
                  each.getKey().to(),
                  group.jobs(),
                  group.users(),
                  group.coreHours(),
                  group.gpuHours(),
                  group.samples());
            })
        .sorted(
            Comparator.comparingLong(Backtest.Transition::jobs)
                .reversed()
                .thenComparing(each -> each.from() + " " + each.to()))
        .toList();
  }

  private void warn(Rule rule, List<RuleError> warnings) {
    Counts counts = of(rule.id());
    String complaint = null;
    if (counts.failed > 0) {
      complaint = "failed on " + counts.failed + " of the jobs: " + counts.failure;
    } else if (counts.matched == 0) {
      // Most built-in rules are about programs or faults that a given site does not have.
      complaint = editedRules.contains(rule.id()) ? "never matched" : null;
    } else if (counts.main == 0
        && rule.action() instanceof Action.Conclude conclude
        && conclude.problem()) {
      complaint = "matched " + counts.matched + " of the jobs, but was always outranked";
    }
    if (complaint != null) {
      warnings.add(
          new RuleError(
              rule.file(), rule.line(), "rule \"" + rule.name() + "\" " + complaint + "."));
    }
  }

  private static RuleError uncoveredWarning(String id, JobGroup group, List<Rule> active) {
    String message =
        "indicator \""
            + id
            + "\" reached "
            + HIGH_LEVEL
            + " in "
            + group.jobs()
            + " of the jobs that no conclusion covers.";
    return active.stream()
        .filter(rule -> rule.id().equals(id))
        .map(rule -> new RuleError(rule.file(), rule.line(), message))
        .findFirst()
        .orElseGet(() -> new RuleError("", 0, message));
  }
}
