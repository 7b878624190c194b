package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ExprConstraintDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.mvel.parser.ast.expr.PointFreeExpr;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** Translates one pattern, and adds what it binds to the scope. */
final class PatternTranslator {
  static final int MAX_CONSTRAINTS = 32;
  static final int MAX_JOINED_PATTERNS = 4;
  static final int MAX_TERMS = 2000;

  private static final Pattern BINDING = Pattern.compile("([\\w$]+) ?:(?!=) ?(.*)", Pattern.DOTALL);
  private static final List<ValueType> FACTS =
      Arrays.stream(ValueType.values()).filter(ValueType::fact).toList();

  private final PatternDescr descr;
  private final int number;
  private final Scope scope;
  private final Report report;

  /** The number tells this pattern from the rule's others. */
  PatternTranslator(PatternDescr descr, int number, Scope scope, Report report) {
    this.descr = descr;
    this.number = number;
    this.scope = scope;
    this.report = report;
  }

  /** Null if it was refused. */
  Condition.@Nullable Pattern translate() {
    int errors = report.count();
    String variable = descr.getIdentifier();
    ValueType fact = null;
    try {
      fact = fact();
      if (variable != null) {
        scope.bind(variable, new Scope.Bound(fact, null, Set.of(number), 1));
      }
    } catch (Refusal refusal) {
      report.add(descr.getLine(), refusal);
      if (variable != null) {
        scope.bindRefused(variable);
      }
    }
    List<Constraint> constraints = constraints(fact);
    if (fact == null || report.count() > errors) {
      return null;
    }
    List<String> keys = keys(constraints);
    if (keys.isEmpty() && (fact == ValueType.TAG || fact == ValueType.INDICATOR)) {
      report.add(
          descr.getLine(),
          fact.label()
              + "(...) must name its id, as in id == \"low-cpu\" or id in (\"a\", \"b\"), since"
              + " rules are ordered by the ids they name.");
      return null;
    }
    return new Condition.Pattern(fact, variable, constraints, keys, descr.getLine());
  }

  static void checkSize(Scope.Bound bound) throws Refusal {
    if (bound.size() > MAX_TERMS) {
      throw new Refusal(
          "an expression has over " + MAX_TERMS + " terms once its variables are written out.");
    }
  }

  private ValueType fact() throws Refusal {
    if (descr.getSource() != null) {
      throw new Refusal("\"from\" is not allowed: a rule sees the facts of one job.");
    }
    if (descr.isQuery() || descr.isUnification() || !descr.getBehaviors().isEmpty()) {
      throw new Refusal("\"?\", \":=\" and \"over\" are not allowed in a pattern.");
    }
    if (descr.getConstraint().getDescrs().size() > MAX_CONSTRAINTS) {
      throw new Refusal("a pattern has more than " + MAX_CONSTRAINTS + " constraints. Split it.");
    }
    String type = descr.getObjectType() == null ? "/" : descr.getObjectType();
    for (ValueType fact : FACTS) {
      if (fact.label().equals(type)) {
        return fact;
      }
    }
    List<String> names = FACTS.stream().map(ValueType::label).toList();

    throw new Refusal(
        "there is no fact "
            + quote(type)
            + "."
            + Spelling.suggestionOrAll(type, names, "The facts are"));
  }

  private List<Constraint> constraints(@Nullable ValueType fact) {
    List<Constraint> constraints = new ArrayList<>();
    for (BaseDescr part : descr.getConstraint().getDescrs()) {
      String text = SourceText.oneLine(part.getText());
      Matcher binding = BINDING.matcher(text);
      String variable = binding.matches() ? binding.group(1) : null;
      int line = part.getLine() > 0 ? part.getLine() : descr.getLine();
      try {
        if (fact == null) {
          throw Refusal.alreadyReported();
        }
        if (!(part instanceof ExprConstraintDescr expression)
            || expression.getType() != ExprConstraintDescr.Type.NAMED) {
          throw new Refusal("separate the constraints of a pattern with commas, not \";\".");
        }
        constraints.add(
            variable == null
                ? new Constraint(text, line, null, test(fact, Drlx.parse(text), text))
                : bind(fact, variable, binding.group(2), text, line));
      } catch (Refusal refusal) {
        report.add(line, refusal);
        if (variable != null) {
          scope.bindRefused(variable);
        }
      }
    }
    return constraints;
  }

  private Expression test(ValueType fact, Node node, String text) throws Refusal {
    Expression test = new ExpressionTranslator(scope, fact, text).translate(node);
    if (test.type() != ValueType.BOOLEAN) {
      throw new Refusal(quote(text) + " is " + test.type().label() + ". Compare it with a value.");
    }
    Scope.Bound uses = scope.describe(test, number);
    checkSize(uses);
    if (uses.patterns().size() - 1 > MAX_JOINED_PATTERNS) {
      throw new Refusal(
          "a constraint may use the variables of " + MAX_JOINED_PATTERNS + " other patterns.");
    }
    return test;
  }

  /** As in Drools, {@code $v : avg > 5} binds the leftmost operand and tests the whole. */
  private Constraint bind(ValueType fact, String variable, String value, String text, int line)
      throws Refusal {
    Node whole = Drlx.parse(value);
    Node leftmost = whole;
    boolean tested = false;
    while (leftmost instanceof BinaryExpr || leftmost instanceof PointFreeExpr) {
      tested = true;
      if (leftmost instanceof BinaryExpr binary && ExpressionTranslator.arithmetic(binary)) {
        throw new Refusal(
            "DRL would bind only the first operand of "
                + quote(text)
                + ". Put the arithmetic in parentheses, as in $ratio : (a / b).");
      }
      leftmost =
          leftmost instanceof BinaryExpr binary
              ? binary.getLeft()
              : ((PointFreeExpr) leftmost).getLeft();
    }
    Expression bound = new ExpressionTranslator(scope, fact, text).translate(leftmost);
    Expression test = tested ? test(fact, whole, text) : null;
    Scope.Bound description = scope.describe(bound, number);
    checkSize(description);
    scope.bind(variable, description);
    return new Constraint(text, line, new Constraint.Binding(variable, bound), test);
  }

  private static List<String> keys(List<Constraint> constraints) {
    for (Constraint constraint : constraints) {
      Set<String> keys = keys(constraint.test());
      if (!keys.isEmpty()) {
        return List.copyOf(keys);
      }
    }
    return List.of();
  }

  /** The keys outside which the test is false; empty if it does not confine them. */
  private static Set<String> keys(@Nullable Expression test) {
    if (!(test instanceof Expression.Operation operation)) {
      return Set.of();
    }
    List<Expression> operands = operation.operands();
    Operator operator = operation.operator();
    if (operator == Operator.AND || operator == Operator.OR) {
      Set<String> left = keys(operands.get(0));
      Set<String> right = keys(operands.get(1));
      if (operator == Operator.AND) {
        return left.isEmpty() ? right : left;
      }
      Set<String> both = new TreeSet<>(left);
      both.addAll(right);
      return left.isEmpty() || right.isEmpty() ? Set.of() : both;
    }
    if (operator == Operator.EQUAL && isKey(operands.get(1))) {
      return literals(operands.subList(0, 1));
    }
    return (operator == Operator.EQUAL || operator == Operator.IN) && isKey(operands.get(0))
        ? literals(operands.subList(1, operands.size()))
        : Set.of();
  }

  private static boolean isKey(Expression expression) {
    return expression instanceof Expression.Field field
        && field.owner() instanceof Expression.Self
        && field.field().key();
  }

  private static Set<String> literals(List<Expression> expressions) {
    Set<String> texts = new TreeSet<>();
    for (Expression expression : expressions) {
      if (!(expression instanceof Expression.TextLiteral text)) {
        return Set.of();
      }
      texts.add(text.value());
    }
    return texts;
  }
}
