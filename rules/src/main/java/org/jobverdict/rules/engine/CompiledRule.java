package org.jobverdict.rules.engine;

import java.util.List;
import java.util.Objects;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.rules.advice.Advice;
import org.jobverdict.rules.advice.Cause;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** A rule that is ready to run. Thread-safe. */
final class CompiledRule {
  /** Levels are rounded to this, so that (20 - 2) / 20 is 0.9 for any such pair of thresholds. */
  private static final double LEVEL_STEPS = 1e12;

  private static final Object[] NO_FACTS = {};

  private final Rule rule;
  private final List<Node> conditions;
  private final int slots;
  private final @Nullable Compiled value;
  private final Advice advice;
  private final List<Node.Check> selector;

  CompiledRule(Rule rule, List<Node> conditions, int slots, @Nullable Compiled value) {
    this.rule = rule;
    this.conditions = conditions;
    this.slots = slots;
    this.value = value;
    advice = new Advice(rule.action().advice());
    Condition.Pattern selects = rule.overrides() == null ? null : rule.selector();
    selector =
        selects == null
            ? List.of()
            : ((Node.Match) conditions.get(rule.conditions().indexOf(selects))).checks();
  }

  Rule rule() {
    return rule;
  }

  List<Node> conditions() {
    return conditions;
  }

  /** The number of its patterns. */
  int slots() {
    return slots;
  }

  /** The argument of an indicator's call. */
  Compiled value() {
    return Objects.requireNonNull(value);
  }

  /** Whether it applies to the job; only an override can say no. */
  boolean selects(Job job) {
    for (Node.Check check : selector) {
      if (!check.test().holds(job, NO_FACTS)) {
        return false;
      }
    }
    return true;
  }

  /**
   * What one match of an indicator's rule raises, if anything.
   *
   * @throws ArithmeticException if its value is infinite
   */
  @Nullable Indicator indicate(@Nullable Object[] facts) {
    Action.Indicate action = (Action.Indicate) rule.action();
    double number = number(facts);
    if (Double.isInfinite(number)) {
      throw new ArithmeticException(action.text() + " is infinite, as after a division by zero");
    }
    boolean atMost = value().drawsOnBound(null, facts);
    if (!(action.upper() ? number > action.low() : number < action.high())
        || (atMost && !boundProves(facts))) {
      return null;
    }
    double past = action.upper() ? number - action.low() : action.high() - number;
    double level = Double.isNaN(action.high()) ? 1 : past / (action.high() - action.low());
    level = Math.rint(Math.min(1, level) * LEVEL_STEPS) / LEVEL_STEPS;
    return new Indicator(rule.id(), level, number, action.low(), action.high(), atMost);
  }

  double number(@Nullable Object[] facts) {
    return ((Term.Numeric) value().term()).number(null, facts);
  }

  /** A bound can prove only a low value, and not even that where the value falls as use rises. */
  boolean boundProves(@Nullable Object[] facts) {
    if (((Action.Indicate) rule.action()).upper()) {
      return false;
    }
    @Nullable Object[] least = new Object[facts.length];
    for (int slot = 0; slot < facts.length; slot++) {
      least[slot] = Fields.atLeast(facts[slot]);
    }
    return number(least) <= number(facts);
  }

  /** Of two matches, the more telling, so that their order does not matter. */
  Indicator stronger(Indicator one, Indicator other) {
    int order = Double.compare(one.value(), other.value());
    if (order == 0) {
      return one.atMost() ? other : one;
    }
    return (order > 0) == ((Action.Indicate) rule.action()).upper() ? one : other;
  }

  Conclusion conclude(JobFacts facts, Cause cause) {
    Action.Conclude action = (Action.Conclude) rule.action();
    return new Conclusion(
        rule.id(),
        action.problem() ? Conclusion.Kind.PROBLEM : Conclusion.Kind.ADVICE,
        action.priority(),
        action.category(),
        rule.title(),
        advice.fill(facts, cause));
  }

  Verdict.Excuse excuse(JobFacts facts, Cause cause) {
    Long incident = cause.incident() == null ? null : cause.incident().id();
    return new Verdict.Excuse(rule.id(), rule.title(), advice.fill(facts, cause), incident);
  }

  /** The order of conclusions and of excuses; 0 for other rules. */
  int priority() {
    if (rule.action() instanceof Action.Conclude conclude) {
      return conclude.priority();
    }
    return rule.action() instanceof Action.Excuse excuse ? excuse.priority() : 0;
  }
}
