package org.jobverdict.rules.parse;

import com.google.re2j.Pattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Condition.Connective;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Bounds what the rules of a set cost together, to build and to judge a job by. The limits on one
 * rule do not, as they multiply with each other and with the number of rules.
 */
final class Costs {
  static final int MAX_PATTERNS = 20_000;
  static final int MAX_STEPS = 10_000_000;

  /** Of one cluster rule, which is tried at every event of a history. */
  static final int MAX_CLUSTER_STEPS = 200_000;

  /** A search of a job's text, and a pattern that tries every metric, each count so many times. */
  private static final int MANY = 100;

  private final Sum patterns = new Sum();
  private final Sum steps = new Sum();

  /** False if the set is now past a limit, which is reported at the rule that costs most. */
  boolean add(Draft draft) {
    Condition all = new Condition.Group(Connective.AND, draft.conditions(), draft.line());
    patterns.add(draft, patterns(all));
    double own = steps(draft, all);
    if (draft.call() == null || draft.call().kind() != RuleKind.SUGGESTION) {
      steps.add(draft, own);
    } else if (own > MAX_CLUSTER_STEPS) {
      draft
          .report()
          .add(
              draft.line(),
              "one event could take it more than " + MAX_CLUSTER_STEPS + " steps. Simplify it.");
    }
    return patterns.within(
            MAX_PATTERNS, "patterns, with their \"or\"s and lists of ids written out")
        && steps.within(MAX_STEPS, "steps that one job could take");
  }

  private static double patterns(Condition condition) {
    if (condition instanceof Condition.Pattern pattern) {
      return Math.max(1, pattern.keys().size());
    }
    Condition.Group group = (Condition.Group) condition;
    double branches = ConditionTranslator.ways(group, false);
    double sum = 0;
    for (Condition part : group.parts()) {
      boolean once = group.connective() == Connective.OR;
      sum += patterns(part) * (once ? 1 : branches / ConditionTranslator.ways(part, false));
    }
    return sum;
  }

  private static double facts(Condition.Pattern pattern) {
    return switch (pattern.fact()) {
      case INCIDENT, NODE_DOWN -> Circumstances.MOST_OF_A_TYPE;
      case SERVICE -> MANY;
      default -> Math.max(1, pattern.keys().size());
    };
  }

  /** As if every way to match ran every term of the rule. */
  private static double steps(Draft draft, Condition all) {
    Map<String, Double> variables = new HashMap<>();
    double ways = ConditionTranslator.ways(all, Costs::facts);
    double terms = 1;
    for (Condition.Pattern pattern : all.patterns().toList()) {
      ways *= pattern.fact() == ValueType.METRIC && pattern.keys().isEmpty() ? MANY : 1;
      for (Constraint constraint : pattern.constraints()) {
        terms += terms(constraint.test(), variables);
        Constraint.Binding binding = constraint.binding();
        if (binding != null) {
          double size = terms(binding.value(), variables);
          variables.merge(binding.variable(), size, Math::max);
          terms += size;
        }
      }
    }
    return ways * (terms + (draft.call() == null ? 0 : terms(draft.call().value(), variables)));
  }

  private static double terms(@Nullable Expression expression, Map<String, Double> variables) {
    if (expression instanceof Expression.Variable variable) {
      return variables.getOrDefault(variable.name(), 1.0);
    }
    if (!(expression instanceof Expression.Operation operation)) {
      return 1;
    }
    List<Expression> operands = operation.operands();
    double own =
        switch (operation.operator()) {
          case MATCHES, NOT_MATCHES ->
              MANY
                  * Pattern.compile(((Expression.TextLiteral) operands.get(1)).value())
                      .programSize();
          case MENTIONS, MENTIONS_WORD, CONTAINS, NOT_CONTAINS -> MANY * (operands.size() - 1);
          default -> 1;
        };
    return own + operands.stream().mapToDouble(operand -> terms(operand, variables)).sum();
  }

  private static final class Sum {
    private double total;
    private double most;
    private @Nullable Draft dearest;

    void add(Draft draft, double cost) {
      total += cost;
      if (cost > most) {
        most = cost;
        dearest = draft;
      }
    }

    boolean within(int limit, String what) {
      if (total > limit && dearest != null) {
        dearest
            .report()
            .add(
                dearest.line(),
                "the rules together have more than %s %s, and this one has %s. Simplify it, or move parts to a tag."
                    .formatted(limit, what, Math.round(most)));
      }
      return total <= limit;
    }
  }
}
