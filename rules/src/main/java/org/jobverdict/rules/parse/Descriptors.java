package org.jobverdict.rules.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.parser.DroolsParserException;
import org.drools.drl.parser.lang.DRL6Lexer;
import org.drools.drl.parser.lang.DRL6Parser;

/**
 * What Drools' DRL parser makes of a file. That parser backtracks, and some short texts would keep
 * it busy for years, so it reads through a stream that counts its steps.
 */
record Descriptors(PackageDescr parsed, List<DroolsParserException> errors) {
  private static final long STEPS_FOR_ANY_FILE = 3_000_000;
  private static final long STEPS_PER_CHARACTER = 300;

  /** The parser gave up at a line. It is an error, since the parser swallows exceptions. */
  static final class Exhausted extends Error {
    final int line;

    Exhausted(int line) {
      super(null, null, false, false);
      this.line = line;
    }
  }

  static Descriptors of(String code) {
    DRL6Lexer lexer = new DRL6Lexer(new ANTLRStringStream(code));
    CountingStream tokens =
        new CountingStream(lexer, STEPS_FOR_ANY_FILE + STEPS_PER_CHARACTER * code.length());
    DRL6Parser parser = new DRL6Parser(tokens);
    try {
      PackageDescr parsed = parser.compilationUnit();
      List<DroolsParserException> errors = new ArrayList<>(lexer.getErrors());
      errors.addAll(parser.getErrors());
      return new Descriptors(parsed, errors);
    } catch (RecognitionException | StackOverflowError e) {
      throw new Exhausted(tokens.line);
    }
  }

  private static final class CountingStream extends CommonTokenStream {
    private long steps;
    private int line;

    CountingStream(DRL6Lexer lexer, long steps) {
      super(lexer);
      this.steps = steps;
    }

    @Override
    public Token LT(int ahead) {
      // The parser's finally blocks read tokens too, so this throws only once.
      if (steps-- == 0) {
        throw new Exhausted(line);
      }
      Token token = super.LT(ahead);
      line = token == null || steps < 0 ? line : token.getLine();
      return token;
    }
  }
}
