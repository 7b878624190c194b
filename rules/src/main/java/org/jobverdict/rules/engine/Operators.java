package org.jobverdict.rules.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jobverdict.facts.job.Job;
import org.jobverdict.rules.engine.Term.Numeric;
import org.jobverdict.rules.engine.Term.Test;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Operator;

/** What each operator means. Every comparison with an unknown value is false. */
final class Operators {
  private Operators() {}

  /** The terms are the operation's operands, compiled. */
  static Term apply(Expression.Operation operation, List<Term> terms) {
    Term first = terms.get(0);
    Term last = terms.get(terms.size() - 1);
    Operator operator = operation.operator();
    return switch (operator) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE, ABS ->
          arithmetic(operator, (Numeric) first, (Numeric) last);
      case MIN, MAX -> extreme(operator == Operator.MIN, terms.toArray(new Numeric[0]));
      case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          order(operator, (Numeric) first, (Numeric) last);
      case EQUAL, IN -> among(operation, terms, true);
      case NOT_EQUAL, NOT_IN -> among(operation, terms, false);
      case AND, OR, NOT -> logic(operator, (Test) first, (Test) last);
      case KNOWN -> (Test) (self, facts) -> first.value(self, facts) != null;
      case CONTAINS -> text(first, last, String::contains);
      case NOT_CONTAINS -> text(first, last, (text, part) -> !text.contains(part));
      case STARTS_WITH -> text(first, last, String::startsWith);
      case ENDS_WITH -> text(first, last, String::endsWith);
      case MATCHES, NOT_MATCHES -> {
        Regex regex = new Regex(literals(operation).get(0));
        boolean wanted = operator == Operator.MATCHES;
        yield text(first, last, (text, unused) -> regex.matches(text) == wanted);
      }
      case MENTIONS, MENTIONS_WORD -> {
        String[] keywords =
            literals(operation).stream()
                .map(keyword -> keyword.toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        boolean whole = operator == Operator.MENTIONS_WORD;
        yield Fields.test(Job.class, job -> mentions(job, keywords, whole), first);
      }
      case ATTRIBUTE -> {
        String key = literals(operation).get(0);
        yield Fields.read(Job.class, job -> job.attribute(key), first);
      }
    };
  }

  /** The operands after the first, of an operation that takes only literals there. */
  static List<String> literals(Expression.Operation operation) {
    return operation.operands().stream()
        .skip(1)
        .map(operand -> ((Expression.TextLiteral) operand).value())
        .toList();
  }

  private static boolean mentions(Job job, String[] keywords, boolean whole) {
    for (String keyword : keywords) {
      if (job.text().contains(keyword) && (!whole || job.mentionsWord(keyword))) {
        return true;
      }
    }
    return false;
  }

  private static Numeric arithmetic(Operator operator, Numeric a, Numeric b) {
    return switch (operator) {
      case ADD -> (self, facts) -> a.number(self, facts) + b.number(self, facts);
      case SUBTRACT -> (self, facts) -> a.number(self, facts) - b.number(self, facts);
      case MULTIPLY -> (self, facts) -> a.number(self, facts) * b.number(self, facts);
      case DIVIDE -> (self, facts) -> a.number(self, facts) / b.number(self, facts);
      case REMAINDER -> (self, facts) -> a.number(self, facts) % b.number(self, facts);
      case NEGATE -> (self, facts) -> -a.number(self, facts);
      default -> (self, facts) -> Math.abs(a.number(self, facts));
    };
  }

  private static Numeric extreme(boolean least, Numeric[] terms) {
    return (self, facts) -> {
      double result = least ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
      for (Numeric term : terms) {
        double number = term.number(self, facts);
        result = least ? Math.min(result, number) : Math.max(result, number);
      }
      return result;
    };
  }

  private static Test order(Operator operator, Numeric a, Numeric b) {
    if (b instanceof Term.Literal literal) {
      double bound = literal.number();
      return switch (operator) {
        case LESS -> (self, facts) -> a.number(self, facts) < bound;
        case LESS_OR_EQUAL -> (self, facts) -> a.number(self, facts) <= bound;
        case GREATER -> (self, facts) -> a.number(self, facts) > bound;
        default -> (self, facts) -> a.number(self, facts) >= bound;
      };
    }
    return switch (operator) {
      case LESS -> (self, facts) -> a.number(self, facts) < b.number(self, facts);
      case LESS_OR_EQUAL -> (self, facts) -> a.number(self, facts) <= b.number(self, facts);
      case GREATER -> (self, facts) -> a.number(self, facts) > b.number(self, facts);
      default -> (self, facts) -> a.number(self, facts) >= b.number(self, facts);
    };
  }

  private static Test logic(Operator operator, Test a, Test b) {
    return switch (operator) {
      case AND -> (self, facts) -> a.holds(self, facts) && b.holds(self, facts);
      case OR -> (self, facts) -> a.holds(self, facts) || b.holds(self, facts);
      default -> (self, facts) -> !a.holds(self, facts);
    };
  }

  /** Being among the values takes one that is equal; not being so takes all to be known. */
  private static Test among(Expression.Operation operation, List<Term> operands, boolean wanted) {
    Term subject = operands.get(0);
    List<Term> values = operands.subList(1, operands.size());
    if (operation.operands().stream().skip(1).allMatch(Expression.TextLiteral.class::isInstance)) {
      Set<String> texts = new HashSet<>(literals(operation));
      return (self, facts) ->
          subject.value(self, facts) instanceof String text && texts.contains(text) == wanted;
    }
    if (subject instanceof Numeric numeric) {
      Numeric[] numbers = values.toArray(new Numeric[0]);
      return (self, facts) -> {
        double sought = numeric.number(self, facts);
        boolean known = !Double.isNaN(sought);
        for (Numeric term : numbers) {
          double number = term.number(self, facts);
          if (number == sought) {
            return wanted;
          }
          known &= !Double.isNaN(number);
        }
        return known && !wanted;
      };
    }
    Term[] terms = values.toArray(new Term[0]);
    return (self, facts) -> {
      Object sought = subject.value(self, facts);
      boolean known = sought != null;
      for (Term term : terms) {
        Object value = term.value(self, facts);
        if (value != null && value.equals(sought)) {
          return wanted;
        }
        known &= value != null;
      }
      return known && !wanted;
    };
  }

  private static Test text(Term a, Term b, BiPredicate<String, String> test) {
    return (self, facts) ->
        a.value(self, facts) instanceof String left
            && b.value(self, facts) instanceof String right
            && test.test(left, right);
  }
}
