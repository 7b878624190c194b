package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LiteralStringValueExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.NullLiteralExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.mvel.parser.ast.expr.DrlNameExpr;
import org.drools.mvel.parser.ast.expr.HalfBinaryExpr;
import org.drools.mvel.parser.ast.expr.HalfPointFreeExpr;
import org.drools.mvel.parser.ast.expr.PointFreeExpr;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** Translates one expression. This is the allow-list: a node without a case here is refused. */
final class ExpressionTranslator {
  private static final List<Operator> FUNCTIONS =
      List.of(Operator.KNOWN, Operator.MIN, Operator.MAX, Operator.ABS);
  private static final List<Operator> JOB_FUNCTIONS =
      List.of(Operator.MENTIONS, Operator.MENTIONS_WORD, Operator.ATTRIBUTE);
  private static final List<Operator> TEXT_FUNCTIONS =
      List.of(Operator.STARTS_WITH, Operator.ENDS_WITH, Operator.CONTAINS, Operator.MATCHES);
  private static final List<Operator> COMPARISONS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL);
  private static final List<Operator> OTHER_INFIX =
      List.of(
          Operator.AND,
          Operator.OR,
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.DIVIDE,
          Operator.REMAINDER);
  private static final List<Operator> WORD_OPERATORS =
      List.of(
          Operator.IN,
          Operator.NOT_IN,
          Operator.CONTAINS,
          Operator.NOT_CONTAINS,
          Operator.MATCHES,
          Operator.NOT_MATCHES);

  private static final Pattern GETTER = Pattern.compile("(?:get|is)([A-Z])(.*)");

  /** Decimal only: Java would read 010 as eight. */
  private static final Pattern NUMBER =
      Pattern.compile("((?:0|[1-9]\\d*)?(?:[.]\\d*)?(?:[eE][+-]?\\d+)?)[lLdD]?");

  private final Scope scope;
  private final @Nullable ValueType fact;
  private final String text;

  /** The left side of the last comparison, which {@code > 1 && < 9} leaves out the second time. */
  private @Nullable Expression subject;

  /** The fact is that of the surrounding pattern; there is none after {@code then}. */
  ExpressionTranslator(Scope scope, @Nullable ValueType fact, String text) {
    this.scope = scope;
    this.fact = fact;
    this.text = text;
  }

  Expression translate(Node node) throws Refusal {
    if (node instanceof EnclosedExpr enclosed) {
      return translate(enclosed.getInner());
    } else if (node instanceof BooleanLiteralExpr literal) {
      return new Expression.BooleanLiteral(literal.getValue());
    } else if (node instanceof LiteralStringValueExpr literal) {
      return literal(literal);
    } else if (node instanceof NameExpr name) {
      return name(name);
    } else if (node instanceof ThisExpr self && self.getTypeName().isEmpty()) {
      return self("this");
    } else if (node instanceof FieldAccessExpr access) {
      return field(translate(access.getScope()), access.getNameAsString());
    } else if (node instanceof MethodCallExpr call && call.getTypeArguments().isEmpty()) {
      return call(call);
    } else if (node instanceof UnaryExpr unary) {
      return unary(unary);
    } else if (firstOperand(node) instanceof HalfBinaryExpr half) {
      return halfComparison(half, node);
    } else if (node instanceof BinaryExpr binary) {
      return binary(binary);
    } else if (node instanceof PointFreeExpr infix && infix.getArg1() == null) {
      String word = (infix.isNegated() ? "not " : "") + infix.getOperator().asString();
      return wordOperation(word, translate(infix.getLeft()), infix.getRight());
    } else if (node instanceof HalfPointFreeExpr half && half.getArg1() == null) {
      String word = (half.isNegated() ? "not " : "") + half.getOperator().asString();
      return wordOperation(word, lastSubject(), half.getRight());
    }
    throw refused(node);
  }

  private Refusal refused(@Nullable Node node) {
    if (node instanceof NullLiteralExpr) {
      return new Refusal("null goes only with == and !=.");
    } else if (node instanceof AssignExpr) {
      return new Refusal("a rule cannot assign. To compare, write ==.");
    } else if (node instanceof ArrayAccessExpr) {
      return new Refusal("[...] is not allowed. To read an attribute, write attribute(\"key\").");
    }
    return new Refusal(
        quote(text) + " is not allowed: a rule may use only the listed operators and functions.");
  }

  private Operator allowed(@Nullable Operator operator) throws Refusal {
    if (operator == null) {
      throw refused(null);
    }
    return operator;
  }

  private Expression literal(LiteralStringValueExpr literal) throws Refusal {
    if (literal instanceof StringLiteralExpr string) {
      return new Expression.TextLiteral(string.asString());
    }
    Matcher number = NUMBER.matcher(literal.getValue());
    if ((literal instanceof IntegerLiteralExpr
            || literal instanceof LongLiteralExpr
            || literal instanceof DoubleLiteralExpr)
        && number.matches()
        && Double.isFinite(Double.parseDouble(number.group(1)))) {
      return new Expression.NumberLiteral(Double.parseDouble(number.group(1)));
    }
    throw new Refusal(
        "cannot read " + quote(literal.getValue()) + ". Write a number as in 60, 0.5 or 1e9.");
  }

  private Expression name(NameExpr node) throws Refusal {
    if (node instanceof DrlNameExpr drl && drl.getBackReferencesCount() > 0) {
      throw refused(node);
    }
    String name = node.getNameAsString();
    return name.startsWith("$") ? scope.variable(name) : field(self(name), name);
  }

  private Expression self(String name) throws Refusal {
    if (fact == null) {
      throw new Refusal(
          quote(name)
              + " means nothing after \"then\". Bind a field in a pattern, as in $value : avg, and"
              + " use the variable.");
    }
    return new Expression.Self(fact);
  }

  private static Expression field(Expression owner, String name) throws Refusal {
    ValueType type = owner.type();
    FactField field = FactField.find(type, name);
    if (field != null) {
      return new Expression.Field(owner, field);
    }
    String hint =
        Spelling.suggestion(name, FactField.of(type).stream().map(FactField::name).toList());
    if (type == ValueType.JOB && name.equals("attributes")) {
      hint = " Write attribute(\"key\").";
    }
    throw new Refusal(type.label() + " has no field " + quote(name) + "." + hint);
  }

  private Expression call(MethodCallExpr call) throws Refusal {
    String name = call.getNameAsString();
    Node target = call.getScope().orElse(null);
    boolean plain = target == null || (target instanceof NameExpr n && isMath(n));
    Operator function = find(FUNCTIONS, name);
    if (plain && function != null && (target != null || !call.getArguments().isEmpty())) {
      return operation(function, null, call.getArguments());
    }
    if (target != null && namesClass(target)) {
      throw noFunction(name, List.of());
    }
    Expression owner = target == null ? self(name) : translate(target);
    List<Operator> methods = owner.type() == ValueType.TEXT ? TEXT_FUNCTIONS : JOB_FUNCTIONS;
    Operator method = find(methods, name);
    if (method != null) {
      return operation(method, owner, call.getArguments());
    }
    if (owner.type().fact() && call.getArguments().isEmpty()) {
      Matcher getter = GETTER.matcher(name);
      return field(
          owner,
          getter.matches()
              ? Character.toLowerCase(getter.group(1).charAt(0)) + getter.group(2)
              : name);
    }
    throw noFunction(name, methods);
  }

  private static Refusal noFunction(String name, List<Operator> methods) {
    List<String> names = new ArrayList<>();
    methods.forEach(method -> names.add(method.symbol()));
    FUNCTIONS.forEach(function -> names.add(function.symbol()));

    return new Refusal(
        "a rule cannot call "
            + quote(name)
            + "."
            + Spelling.suggestionOrAll(name, names, "Here it can call"));
  }

  private static boolean isMath(NameExpr name) {
    return name.getNameAsString().equals("Math");
  }

  private static boolean namesClass(Node target) {
    String last =
        target instanceof NameExpr name
            ? name.getNameAsString()
            : target instanceof FieldAccessExpr access ? access.getNameAsString() : "$";
    return Character.isUpperCase(last.charAt(0));
  }

  private Expression unary(UnaryExpr unary) throws Refusal {
    Operator operator =
        allowed(find(List.of(Operator.NOT, Operator.NEGATE), unary.getOperator().asString()));
    return operation(operator, null, List.of(unary.getExpression()));
  }

  private Expression binary(BinaryExpr binary) throws Refusal {
    String symbol = binary.getOperator().asString();
    Operator comparison = find(COMPARISONS, symbol);
    if (comparison == null) {
      Operator operator = allowed(find(OTHER_INFIX, symbol));
      return operation(operator, null, List.of(binary.getLeft(), binary.getRight()));
    }
    return binary.getLeft() instanceof NullLiteralExpr
        ? comparison(comparison, translate(binary.getRight()), binary.getLeft())
        : comparison(comparison, translate(binary.getLeft()), binary.getRight());
  }

  /** Drools reads {@code < 2 * 60} as {@code (< 2) * 60}, so the arithmetic is moved inside. */
  private Expression halfComparison(HalfBinaryExpr half, Node whole) throws Refusal {
    Operator operator =
        allowed(find(COMPARISONS, half.getOperator().toBinaryExprOperator().asString()));
    Expression left = lastSubject();
    if (half.getRight() instanceof BinaryExpr swallowed && !arithmetic(swallowed)) {
      // After a sign, Drools takes all the rest for the right side.
      throw new Refusal("in " + quote(text) + ", write the left side before each comparison.");
    }
    return whole instanceof HalfBinaryExpr
        ? comparison(operator, left, half.getRight())
        : Operations.of(operator, List.of(left, rightSide(whole)), scope);
  }

  private Expression rightSide(Node node) throws Refusal {
    if (node instanceof BinaryExpr binary) {
      Operator operator = allowed(find(OTHER_INFIX, binary.getOperator().asString()));
      return operation(operator, rightSide(binary.getLeft()), List.of(binary.getRight()));
    }
    return translate(((HalfBinaryExpr) node).getRight());
  }

  private static Node firstOperand(Node node) {
    return node instanceof BinaryExpr binary && arithmetic(binary)
        ? firstOperand(binary.getLeft())
        : node;
  }

  static boolean arithmetic(BinaryExpr binary) {
    Operator operator = find(OTHER_INFIX, binary.getOperator().asString());
    return operator != null && operator.type() == ValueType.NUMBER;
  }

  private Expression comparison(Operator operator, Expression left, Node right) throws Refusal {
    Expression result;
    if (right instanceof NullLiteralExpr && operator == Operator.NOT_EQUAL) {
      result = operation(Operator.KNOWN, left, List.of());
    } else if (right instanceof NullLiteralExpr && operator == Operator.EQUAL) {
      result = operation(Operator.NOT, operation(Operator.KNOWN, left, List.of()), List.of());
    } else {
      result = operation(operator, left, List.of(right));
    }
    subject = left;
    return result;
  }

  private Expression wordOperation(String word, Expression left, List<? extends Node> right)
      throws Refusal {
    Expression result = operation(allowed(find(WORD_OPERATORS, word)), left, right);
    subject = left;
    return result;
  }

  private Expression lastSubject() throws Refusal {
    if (subject == null) {
      throw new Refusal("a comparison in " + quote(text) + " has no left side.");
    }
    return subject;
  }

  private Expression operation(
      Operator operator, @Nullable Expression first, List<? extends Node> rest) throws Refusal {
    List<Expression> operands = new ArrayList<>();
    if (first != null) {
      operands.add(first);
    }
    for (Node node : rest) {
      operands.add(translate(node));
    }
    return Operations.of(operator, operands, scope);
  }

  private static @Nullable Operator find(List<Operator> operators, String symbol) {
    for (Operator operator : operators) {
      if (operator.symbol().equals(symbol)) {
        return operator;
      }
    }
    return null;
  }
}
