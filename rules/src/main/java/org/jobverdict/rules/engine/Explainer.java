package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Condition.Connective;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Explanation.ConditionResult;
import org.jobverdict.rules.verdict.Explanation.RuleResult;
import org.jobverdict.rules.verdict.Indicator;
import org.jspecify.annotations.Nullable;

/**
 * Walks a rule's conditions over the facts that a run ended with. Drools cannot say why a rule did
 * not match, so this tries the same closures one by one, and goes on past the first that fails.
 */
final class Explainer {

  /**
   * How a condition came out.
   *
   * @param matches the facts by slot, for each way it held; if it did not, the nearest miss
   */
  private record Result(boolean held, List<@Nullable Object[]> matches, Set<String> clauses) {}

  private final Findings findings;
  private final Clauses clauses;
  private final List<Object> facts = new ArrayList<>();

  Explainer(Findings findings, double minimumRunSeconds) {
    this.findings = findings;
    clauses = new Clauses(findings, minimumRunSeconds);
    facts.add(findings.facts.job());
    facts.addAll(findings.circumstances);
    if (!findings.tooShort) {
      facts.addAll(findings.facts.metrics());
    }
    for (Object made : findings.made) {
      if (made != null) {
        facts.add(made);
      }
    }
  }

  RuleResult explain(Seat seat, CompiledRule compiled, boolean conditions) {
    Rule rule = compiled.rule();
    return new RuleResult(
        rule.id(),
        rule.name(),
        rule.title(),
        rule.file(),
        rule.line(),
        rule.kind(),
        findings.matched[seat.index()] != null,
        conditions ? conditions(compiled) : List.of(),
        findings.failures.get(rule.name()));
  }

  private List<ConditionResult> conditions(CompiledRule compiled) {
    List<ConditionResult> conditions = new ArrayList<>();
    List<@Nullable Object[]> matches = only(new Object[compiled.slots()]);
    for (Node node : compiled.conditions()) {
      Result result = evaluate(node, matches);
      matches = result.matches;
      conditions.add(
          new ConditionResult(
              node.source().text(), result.held, String.join(", ", result.clauses)));
    }
    if (compiled.rule().action() instanceof Action.Indicate action) {
      conditions.add(threshold(compiled, action, matches));
    }
    return conditions;
  }

  private static ConditionResult threshold(
      CompiledRule rule, Action.Indicate action, List<@Nullable Object[]> matches) {
    String text =
        action.text()
            + (action.upper()
                ? " > " + Clauses.number(action.low())
                : " < " + Clauses.number(action.high()));
    Indicator best = null;
    for (@Nullable Object[] match : matches) {
      Indicator raised = Double.isInfinite(rule.number(match)) ? null : rule.indicate(match);
      if (raised != null) {
        best = best == null ? raised : rule.stronger(best, raised);
      }
    }
    if (best != null) {
      String value = Clauses.is("the value", best.value(), best.atMost(), "");
      return new ConditionResult(text, true, value + ", level " + Clauses.number(best.level()));
    }
    @Nullable Object[] match = matches.get(0);
    double value = rule.number(match);
    boolean bound = rule.value().drawsOnBound(null, match);
    if (bound && !Double.isNaN(value) && !rule.boundProves(match)) {
      return new ConditionResult(text, false, "only a bound is known, which cannot prove this");
    }
    return new ConditionResult(text, false, Clauses.is("the value", value, bound, ""));
  }

  private Result evaluate(Node node, List<@Nullable Object[]> before) {
    if (node instanceof Node.Match match) {
      return match(match, before);
    }
    Node.Group group = (Node.Group) node;
    return switch (group.source().connective()) {
      case AND -> all(group.parts(), before);
      case OR -> any(group.parts(), before);
      case NOT, EXISTS -> probe(group, before);
    };
  }

  private Result all(List<Node> parts, List<@Nullable Object[]> before) {
    List<@Nullable Object[]> matches = before;
    Set<String> held = new LinkedHashSet<>();
    Set<String> failed = new LinkedHashSet<>();
    boolean all = true;
    for (Node part : parts) {
      Result result = evaluate(part, matches);
      matches = result.matches;
      all &= result.held;
      (result.held ? held : failed).addAll(result.clauses);
    }
    return new Result(all, matches, all ? held : failed);
  }

  private Result any(List<Node> parts, List<@Nullable Object[]> before) {
    List<Result> results = parts.stream().map(part -> evaluate(part, before)).toList();
    boolean any = results.stream().anyMatch(Result::held);
    List<@Nullable Object[]> matches = new ArrayList<>();
    Set<String> reasons = new LinkedHashSet<>();
    for (Result result : results) {
      if (result.held == any) {
        matches.addAll(result.matches);
        reasons.addAll(result.clauses);
      }
    }
    return new Result(any, any ? matches : results.get(0).matches, reasons);
  }

  private Result probe(Node.Group group, List<@Nullable Object[]> before) {
    boolean wanted = group.source().connective() == Connective.EXISTS;
    List<@Nullable Object[]> kept = new ArrayList<>();
    Set<String> reasons = Set.of();
    for (@Nullable Object[] match : before) {
      Result inner = evaluate(group.parts().get(0), only(match));
      if (kept.isEmpty()) {
        reasons = inner.clauses;
      }
      if (inner.held == wanted) {
        kept.add(match);
      }
    }
    return new Result(!kept.isEmpty(), kept.isEmpty() ? before : kept, reasons);
  }

  private Result match(Node.Match node, List<@Nullable Object[]> before) {
    Condition.Pattern pattern = node.source();
    List<Object> candidates =
        facts.stream()
            .filter(Fields.type(pattern.fact())::isInstance)
            .filter(fact -> pattern.keys().isEmpty() || pattern.keys().contains(Fields.key(fact)))
            .toList();
    if (candidates.isEmpty()) {
      return new Result(false, before, clauses.absent(pattern));
    }
    List<@Nullable Object[]> matches = new ArrayList<>();
    Set<String> held = new LinkedHashSet<>();
    Set<String> failed = new LinkedHashSet<>();
    for (@Nullable Object[] earlier : before) {
      for (Object fact : candidates) {
        List<Node.Check> failing =
            node.checks().stream().filter(check -> !check.test().holds(fact, earlier)).toList();
        if (failing.isEmpty()) {
          matches.add(with(earlier, node.slot(), fact));
          held.addAll(clauses.present(fact, earlier, node.checks(), node.bound()));
        } else {
          failed.addAll(clauses.present(fact, earlier, failing, List.of()));
        }
      }
    }
    return matches.isEmpty()
        ? new Result(false, only(with(before.get(0), node.slot(), candidates.get(0))), failed)
        : new Result(true, matches, held);
  }

  private static @Nullable Object[] with(@Nullable Object[] facts, int slot, Object fact) {
    @Nullable Object[] more = facts.clone();
    more[slot] = fact;
    return more;
  }

  private static List<@Nullable Object[]> only(@Nullable Object[] match) {
    List<@Nullable Object[]> matches = new ArrayList<>();
    matches.add(match);
    return matches;
  }
}
