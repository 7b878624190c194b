package org.jobverdict.rules.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.drools.drl.ast.descr.AndDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ConditionalElementDescr;
import org.drools.drl.ast.descr.EvalDescr;
import org.drools.drl.ast.descr.ExistsDescr;
import org.drools.drl.ast.descr.ForallDescr;
import org.drools.drl.ast.descr.NotDescr;
import org.drools.drl.ast.descr.OrDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Condition.Connective;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** Translates the {@code when} part of one rule, and bounds the work that matching it can take. */
final class ConditionTranslator {
  static final int MAX_PATTERNS = 24;
  static final int MAX_BRANCHES = 128;
  static final int MAX_MATCHES = 1000;

  /** By exact class, so that no subclass that means more gets through. */
  private static final Map<Class<?>, Connective> CONNECTIVES =
      Map.of(
          AndDescr.class, Connective.AND,
          OrDescr.class, Connective.OR,
          NotDescr.class, Connective.NOT,
          ExistsDescr.class, Connective.EXISTS);

  private final Report report;
  private final int ruleLine;
  private int patterns;

  ConditionTranslator(Report report, int ruleLine) {
    this.report = report;
    this.ruleLine = ruleLine;
  }

  List<Condition> translate(AndDescr when, Scope scope) {
    List<Condition> conditions = new ArrayList<>();
    for (BaseDescr descr : when.getDescrs()) {
      Condition condition = condition(descr, scope);
      if (condition instanceof Condition.Group group && group.connective() == Connective.AND) {
        conditions.addAll(group.parts());
      } else if (condition != null) {
        conditions.add(condition);
      }
    }
    checkLimits(new Condition.Group(Connective.AND, conditions, ruleLine));
    return conditions;
  }

  private @Nullable Condition condition(BaseDescr descr, Scope scope) {
    int line = descr.getLine() > 0 ? descr.getLine() : ruleLine;
    if (descr.getClass() == PatternDescr.class) {
      return new PatternTranslator((PatternDescr) descr, patterns++, scope, report).translate();
    }
    Connective connective = CONNECTIVES.get(descr.getClass());
    if (connective == null) {
      report.add(line, refusal(descr));
      return null;
    }
    List<Condition> parts = new ArrayList<>();
    List<Scope> scopes = new ArrayList<>();
    List<? extends BaseDescr> descrs = ((ConditionalElementDescr) descr).getDescrs();
    for (BaseDescr inner : descrs) {
      Scope innerScope = connective == Connective.AND ? scope : scope.copy();
      scopes.add(innerScope);
      Condition part = condition(inner, innerScope);
      if (part != null) {
        parts.add(part);
      }
    }
    boolean infix = connective == Connective.AND || connective == Connective.OR;
    if (descrs.isEmpty() || (!infix && descrs.size() > 1)) {
      report.add(line, "a condition is missing here.");
      return null;
    }
    if (connective == Connective.OR) {
      scope.merge(scopes);
    } else if (!infix) {
      scope.hide(scopes.get(0));
    }
    if (parts.size() < descrs.size()) {
      return null;
    }
    return infix && parts.size() == 1 ? parts.get(0) : new Condition.Group(connective, parts, line);
  }

  private static String refusal(BaseDescr descr) {
    if (descr instanceof EvalDescr) {
      return "\"eval\" is not allowed. Put the test inside a pattern, as in Job(cores > $n).";
    }
    if (descr instanceof ForallDescr) {
      return "\"forall\" is not allowed. Use \"not\" with the opposite test.";
    }
    return "a condition is a pattern, or patterns joined by not, exists, and, or.";
  }

  private void checkLimits(Condition all) {
    if (patterns > MAX_PATTERNS) {
      report.add(ruleLine, "it has more than " + MAX_PATTERNS + " patterns. Move some to a tag.");
    } else if (ways(all, false) > MAX_BRANCHES) {
      report.add(
          ruleLine,
          "its \"or\"s multiply to more than " + MAX_BRANCHES + " branches. Move some to a tag.");
    } else if (ways(all, true) > MAX_MATCHES) {
      report.add(
          ruleLine, "it could match one job in more than " + MAX_MATCHES + " ways. Split it.");
    }
    all.patterns()
        .filter(pattern -> pattern.fact() == ValueType.METRIC && pattern.keys().isEmpty())
        .skip(1)
        .forEach(
            pattern ->
                report.add(
                    pattern.line(),
                    "only one Metric pattern of a rule may leave the name open. Name this one, as"
                        + " in name == \"cpu\"."));
  }

  static double ways(Condition condition, boolean countKeys) {
    return ways(condition, pattern -> countKeys ? Math.max(1, pattern.keys().size()) : 1);
  }

  /** The function says how many facts a pattern can find. */
  static double ways(Condition condition, ToDoubleFunction<Condition.Pattern> facts) {
    if (condition instanceof Condition.Pattern pattern) {
      return facts.applyAsDouble(pattern);
    }
    Condition.Group group = (Condition.Group) condition;
    boolean or = group.connective() == Connective.OR;
    double ways = or ? 0 : 1;
    for (Condition part : group.parts()) {
      ways = or ? ways + ways(part, facts) : ways * ways(part, facts);
    }
    return ways;
  }
}
