package org.jobverdict.rules.forms;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Expression.Operation;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** Recognises the constraints and patterns that a form can show. Each answers null for others. */
final class Shapes {
  static final List<Operator> OPERATORS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.IN,
          Operator.NOT_IN,
          Operator.CONTAINS,
          Operator.NOT_CONTAINS,
          Operator.MATCHES,
          Operator.NOT_MATCHES);

  private Shapes() {}

  /** The id or metric name that the first constraint of a pattern asks for. */
  static @Nullable String key(Condition.Pattern pattern) {
    if (pattern.keys().size() != 1) {
      return null;
    }
    Item.Comparison first = comparison(pattern.constraints().get(0), null, false);
    return first != null
            && first.field().equals(pattern.fact() == ValueType.METRIC ? "name" : "id")
            && first.operator().equals("==")
            && first.value() instanceof String key
        ? key
        : null;
  }

  /** A pattern that is one item as a whole: a tag, an indicator, or one test under {@code not}. */
  static @Nullable Item whole(Condition.Pattern pattern, boolean not) {
    List<Constraint> constraints = pattern.constraints();
    if (pattern.fact() == ValueType.JOB) {
      return not && constraints.size() == 1 ? comparison(constraints.get(0), null, true) : null;
    }
    String key = key(pattern);
    if (key == null) {
      return null;
    }
    List<Constraint> rest = constraints.subList(1, constraints.size());
    return switch (pattern.fact()) {
      case TAG -> rest.isEmpty() ? new Item.Tagged(key, not) : null;
      case INDICATOR -> levels(key, rest, not);
      case METRIC -> not && rest.size() == 1 ? comparison(rest.get(0), key, true) : null;
      default -> null;
    };
  }

  static Item.@Nullable Comparison comparison(
      Constraint constraint, @Nullable String metric, boolean not) {
    Expression test = constraint.binding() == null ? constraint.test() : null;
    String flag = ownField(test);
    if (flag != null) {
      return new Item.Comparison(metric, false, flag, "==", true, not);
    }
    if (!(test instanceof Operation operation)) {
      return null;
    }
    Operator operator = operation.operator();
    List<Expression> operands = operation.operands();
    String field = ownField(operands.get(0));
    if (operator == Operator.NOT && field != null) {
      return new Item.Comparison(metric, false, field, "==", false, not);
    }
    List<Object> keys = arguments(operands.get(0), Operator.ATTRIBUTE);
    String subject = keys.isEmpty() ? field : keys.get(0).toString();
    List<Object> values = literals(operands.subList(1, operands.size()));
    if (subject == null
        || values.isEmpty()
        || !OPERATORS.contains(operator)
        || (metric != null && (subject.equals("name") || !keys.isEmpty()))
        || (values.get(0) instanceof Boolean && operator != Operator.EQUAL)) {
      return null;
    }
    boolean list = operator == Operator.IN || operator == Operator.NOT_IN;
    return new Item.Comparison(
        metric, !keys.isEmpty(), subject, operator.symbol(), list ? values : values.get(0), not);
  }

  static Item.@Nullable Selection selection(Constraint constraint) {
    Item.Comparison test = comparison(constraint, null, false);
    if (test == null
        || test.attribute()
        || !List.of("==", "in").contains(test.operator())
        || !List.of("cluster", "partition").contains(test.field())) {
      return null;
    }
    Set<String> names = new LinkedHashSet<>();
    for (Object name : test.value() instanceof List<?> list ? list : List.of(test.value())) {
      names.add(name.toString());
    }
    return new Item.Selection(
        test.field().equals("cluster") ? Field.CLUSTERS : Field.PARTITIONS, names);
  }

  static Item.@Nullable Keywords keywords(Constraint constraint) {
    Item.Keywords found = new Item.Keywords(new LinkedHashSet<>(), new LinkedHashSet<>());
    return constraint.binding() == null && collect(constraint.test(), found) ? found : null;
  }

  /** The name of a field of the fact that the pattern is looking at. */
  static @Nullable String ownField(@Nullable Expression expression) {
    return expression instanceof Expression.Field field && field.owner() instanceof Expression.Self
        ? field.field().name()
        : null;
  }

  private static boolean collect(@Nullable Expression test, Item.Keywords found) {
    if (test instanceof Operation operation && operation.operator() == Operator.OR) {
      return operation.operands().stream().allMatch(operand -> collect(operand, found));
    }
    List<Object> anywhere = arguments(test, Operator.MENTIONS);
    List<Object> whole = arguments(test, Operator.MENTIONS_WORD);
    anywhere.forEach(word -> found.anywhere().add(word.toString()));
    whole.forEach(word -> found.whole().add(word.toString()));
    return !anywhere.isEmpty() || !whole.isEmpty();
  }

  private static Item.@Nullable Levels levels(String id, List<Constraint> tests, boolean not) {
    Double min = null;
    Double max = null;
    for (Constraint constraint : tests) {
      Item.Comparison test = comparison(constraint, null, false);
      if (test == null
          || !test.field().equals("level")
          || !(test.value() instanceof Double level)
          || level < 0
          || level > 1) {
        return null;
      } else if (test.operator().equals(">=") && min == null) {
        min = level;
      } else if (test.operator().equals("<=") && max == null) {
        max = level;
      } else {
        return null;
      }
    }
    return min != null && max != null && min > max ? null : new Item.Levels(id, min, max, not);
  }

  /** Those of a call of one of the job's own functions; empty for anything else. */
  private static List<Object> arguments(@Nullable Expression expression, Operator function) {
    return expression instanceof Operation call
            && call.operator() == function
            && call.operands().get(0) instanceof Expression.Self
        ? literals(call.operands().subList(1, call.operands().size()))
        : List.of();
  }

  /** Empty unless all are literals. */
  private static List<Object> literals(List<Expression> expressions) {
    List<Object> values = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression instanceof Expression.TextLiteral text) {
        values.add(text.value());
      } else if (expression instanceof Expression.BooleanLiteral truth) {
        values.add(truth.value());
      } else if (expression instanceof Expression.NumberLiteral number) {
        values.add(number.value());
      } else if (expression instanceof Operation minus
          && minus.operator() == Operator.NEGATE
          && minus.operands().get(0) instanceof Expression.NumberLiteral number) {
        values.add(Literals.unsigned(-number.value()));
      } else {
        return List.of();
      }
    }
    return values;
  }
}
