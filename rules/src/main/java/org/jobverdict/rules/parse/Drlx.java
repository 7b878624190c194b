package org.jobverdict.rules.parse;

import com.github.javaparser.ParseProblemException;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import java.util.List;
import org.drools.mvel.parser.DrlxParser;
import org.drools.mvel.parser.ParseStart;
import org.drools.mvel.parser.ast.expr.DrlxExpression;

/** Drools' parser of expressions. It only builds a tree, and runs nothing. */
final class Drlx {
  private static final ParseStart<DrlxExpression> START =
      DrlxParser.buildDrlxParserWithArguments(List.of("in", "matches", "contains"));

  private Drlx() {}

  /** The text must have balanced parentheses. */
  static Expression parse(String text) throws Refusal {
    // The parser stops without a word at what it does not know, unless it awaits a parenthesis.
    DrlxExpression parsed;
    try {
      parsed = DrlxParser.parseExpression(START, "(" + text + ")");
    } catch (ParseProblemException | StackOverflowError e) {
      throw unreadable(text);
    }
    if (parsed.getExpr() instanceof EnclosedExpr whole) {
      return whole.getInner();
    }
    throw unreadable(text);
  }

  private static Refusal unreadable(String text) {
    return new Refusal(
        "cannot read "
            + Report.quote(text)
            + ". An expression is made of fields, variables, numbers, text in quotes, arithmetic,"
            + " comparisons, in, contains and matches.");
  }
}
