package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Expression.TextLiteral;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;

/** Checks the operands of each operator and function. */
final class Operations {
  static final int MAX_REGEX_LENGTH = 500;
  static final int MAX_REGEX_REPEATS = 1000;

  /** RE2 follows a row of optional parts by recursion, which a longer one could overflow. */
  static final int MAX_REGEX_SIZE = 2100;

  private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,9})(?:,(\\d{0,9}))?\\}");

  private Operations() {}

  static Expression of(Operator operator, List<Expression> operands, Scope scope) throws Refusal {
    switch (operator) {
      case AND, OR, NOT -> require(operator, operands, ValueType.BOOLEAN);
      case EQUAL, NOT_EQUAL, IN, NOT_IN -> checkEquality(operator, operands, scope);
      case CONTAINS, NOT_CONTAINS, STARTS_WITH, ENDS_WITH, MATCHES, NOT_MATCHES -> {
        count(operator, operands.size() == 2, "one text");
        require(operator, operands, ValueType.TEXT);
        if (operator == Operator.MATCHES || operator == Operator.NOT_MATCHES) {
          checkRegex(literal(operator, operands.get(1)));
        }
      }
      case KNOWN -> {
        count(operator, operands.size() == 1, "one value");
        ValueType type = operands.get(0).type();
        if (type != ValueType.NUMBER && type != ValueType.TEXT) {
          throw new Refusal("only a number or a text can be unknown, or compared with null.");
        }
      }
      case MENTIONS, MENTIONS_WORD, ATTRIBUTE -> checkJobFunction(operator, operands);
      default -> {
        if (operator == Operator.ABS) {
          count(operator, operands.size() == 1, "one number");
        } else if (operator == Operator.MIN || operator == Operator.MAX) {
          count(operator, operands.size() >= 2, "two numbers or more");
        }
        require(operator, operands, ValueType.NUMBER);
      }
    }
    return new Expression.Operation(operator, operands);
  }

  private static void checkJobFunction(Operator operator, List<Expression> operands)
      throws Refusal {
    if (operands.get(0).type() != ValueType.JOB) {
      throw new Refusal(operator.symbol() + "(...) belongs in a Job pattern.");
    }
    boolean one = operator == Operator.ATTRIBUTE;
    count(operator, one ? operands.size() == 2 : operands.size() > 1, one ? "one key" : "keywords");
    for (Expression operand : operands.subList(1, operands.size())) {
      if (literal(operator, operand).isEmpty()) {
        throw new Refusal(quote(operator.symbol()) + " cannot take an empty text.");
      }
    }
  }

  private static void checkEquality(Operator operator, List<Expression> operands, Scope scope)
      throws Refusal {
    count(operator, operands.size() > 1, "at least one value");
    Expression subject = operands.get(0);
    for (Expression other : operands.subList(1, operands.size())) {
      if (subject.type().fact() || other.type() != subject.type()) {
        throw new Refusal(
            quote(operator.symbol())
                + " cannot compare "
                + subject.type().label()
                + " with "
                + other.type().label()
                + ".");
      }
      checkChoice(subject, other, scope);
      checkChoice(other, subject, scope);
    }
  }

  private static void checkChoice(Expression subject, Expression value, Scope scope)
      throws Refusal {
    FactField field = value instanceof TextLiteral ? scope.describe(subject, 0).field() : null;
    if (field != null && !field.values().isEmpty() && value instanceof TextLiteral text) {
      oneOf(field.name(), text.value(), field.values());
    }
  }

  /** Refuses a word that is not in a closed set. */
  static String oneOf(String subject, String word, List<String> words) throws Refusal {
    if (words.contains(word)) {
      return word;
    }

    throw new Refusal(
        subject
            + " is never "
            + quote(word)
            + "."
            + Spelling.suggestionOrAll(word, words, "It is one of"));
  }

  /** RE2 matches in linear time, but writes out counted repeats when it compiles. */
  private static void checkRegex(String regex) throws Refusal {
    double repeats = 1;
    for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
      boolean ranged = repeat.group(2) != null && !repeat.group(2).isEmpty();
      repeats *= Math.max(1, Integer.parseInt(repeat.group(ranged ? 2 : 1)));
    }
    if (regex.length() > MAX_REGEX_LENGTH || repeats > MAX_REGEX_REPEATS) {
      throw new Refusal(
          "a regular expression may have "
              + MAX_REGEX_LENGTH
              + " characters, and its counts in braces may multiply to "
              + MAX_REGEX_REPEATS
              + ".");
    }
    try {
      if (com.google.re2j.Pattern.compile(regex).programSize() > MAX_REGEX_SIZE) {
        throw new Refusal(
            "a regular expression may have "
                + MAX_REGEX_SIZE
                + " parts, with its counts in braces written out. Use * or + for the longest.");
      }
    } catch (PatternSyntaxException e) {
      throw new Refusal(quote(regex) + " is no regular expression: " + e.getDescription() + ".");
    }
  }

  private static String literal(Operator operator, Expression operand) throws Refusal {
    if (operand instanceof TextLiteral text) {
      return text.value();
    }
    throw new Refusal(quote(operator.symbol()) + " takes only text in quotes.");
  }

  private static void count(Operator operator, boolean right, String expected) throws Refusal {
    if (!right) {
      throw new Refusal(quote(operator.symbol()) + " takes " + expected + ".");
    }
  }

  private static void require(Operator operator, List<Expression> operands, ValueType type)
      throws Refusal {
    for (Expression operand : operands) {
      if (operand.type() != type) {
        throw new Refusal(
            quote(operator.symbol())
                + " needs "
                + type.label()
                + ", not "
                + operand.type().label()
                + ".");
      }
    }
  }
}
