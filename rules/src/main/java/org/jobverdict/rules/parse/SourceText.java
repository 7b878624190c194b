package org.jobverdict.rules.parse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A file made fit for Drools' parser. Comments, annotations and package lines become blanks, so
 * offsets and lines stay those of the text that the person edited. What would make that parser run
 * long or overflow its stack is refused first.
 */
final class SourceText {
  static final int MAX_DEPTH = 8;
  static final int MAX_OPERATORS = 200;

  private static final String OPERATORS = "+-*/%!~<>=&|^?:.";
  private static final Pattern PACKAGE =
      Pattern.compile("^[ \\t]*+package[ \\t]++[\\w.]++[ \\t]*+;?", Pattern.MULTILINE);
  private static final Pattern ANNOTATION = Pattern.compile("@([\\w.]*+)(\\s*+\\()?");

  /**
   * An annotation that was taken out.
   *
   * @param argument what stood between its parentheses
   */
  record Annotation(String name, String argument, int offset, int line) {}

  private final char[] code;
  private final char[] mask;
  private final int[] lineBreaks;
  private final List<Annotation> annotations = new ArrayList<>();

  /** If this reports an error, the text must not be parsed. */
  SourceText(String raw, Report report) {
    String text = raw.replace("\r\n", "\n").replace('\r', '\n');
    code = (text.startsWith("\uFEFF") ? text.substring(1) : text).toCharArray();
    mask = code.clone();
    lineBreaks = IntStream.range(0, code.length).filter(at -> code[at] == '\n').toArray();
    refuseBackslashes(report);
    if (report.count() == 0) {
      maskStringsAndComments(report);
    }
    if (report.count() == 0) {
      checkCharactersAndNesting(report);
    }
    if (report.count() == 0) {
      removeAnnotations();
      unifyQuotes(report);
      for (Matcher line = PACKAGE.matcher(mask()); line.find(); ) {
        blank(line.start(), line.end());
      }
    }
  }

  String code() {
    return new String(code);
  }

  /** The code with the insides of strings struck out, in which to search for words. */
  String mask() {
    return new String(mask);
  }

  List<Annotation> annotations() {
    return annotations;
  }

  int line(int offset) {
    int at = Arrays.binarySearch(lineBreaks, offset);
    return 1 + (at >= 0 ? at : -at - 1);
  }

  int offset(int line, int column) {
    return (line > 1 ? lineBreaks[line - 2] + 1 : 0) + column;
  }

  /** The offset of the parenthesis that closes the one at {@code open}. */
  int closing(int open) {
    int depth = 0;
    for (int at = open; at < mask.length; at++) {
      depth += mask[at] == '(' ? 1 : mask[at] == ')' ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    throw new IllegalStateException("parentheses were found to balance");
  }

  /** Collapses white space, except inside strings. */
  static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    boolean quoted = false;
    char last = ' ';
    for (char c : text.strip().toCharArray()) {
      quoted ^= c == '"';
      char next = !quoted && Character.isWhitespace(c) ? ' ' : c;
      if (quoted || next != ' ' || last != ' ') {
        line.append(next);
      }
      last = next;
    }
    return line.toString();
  }

  /** Java reads escapes before it reads comments and strings, and parsers differ over that. */
  private void refuseBackslashes(Report report) {
    int reported = 0;
    for (int at = 0; at < code.length; at++) {
      if (code[at] == '\\' && line(at) != reported) {
        reported = line(at);
        report.add(
            reported,
            "a backslash is not allowed in a rule file. In a regular expression write [.] or"
                + " [0-9]; put advice that has double quotes between single ones.");
      }
    }
  }

  private void maskStringsAndComments(Report report) {
    String text = code();
    int at = 0;
    while (at < code.length) {
      boolean quote = code[at] == '"' || code[at] == '\'';
      if (quote || text.startsWith("/*", at)) {
        int end = quote ? text.indexOf(code[at], at + 1) : text.indexOf("*/", at + 2);
        if (end < 0) {
          report.add(
              quote ? suspectQuote(at) : line(at),
              quote ? "a closing quote is missing." : "this comment is never closed with */.");
          return;
        }
        if (quote) {
          Arrays.fill(mask, at + 1, end, '_');
        } else {
          blank(at, ++end + 1);
        }
        at = end;
      } else if (text.startsWith("//", at)) {
        int end = text.indexOf('\n', at);
        blank(at, end < 0 ? code.length : end);
        at = end < 0 ? code.length : end;
      }
      at++;
    }
  }

  /** One lost quote turns every later string inside out; the first over a line end shows where. */
  private int suspectQuote(int unclosed) {
    for (int lineBreak : lineBreaks) {
      if (mask[lineBreak] == '_') {
        return line(lineBreak);
      }
    }
    return line(unclosed);
  }

  private void checkCharactersAndNesting(Report report) {
    int[] opened = new int[MAX_DEPTH];
    int depth = 0;
    int operators = 0;
    for (int at = 0; at < mask.length && report.count() == 0; at++) {
      char c = mask[at];
      if (c > '~' || c == '`' || c == '#' || (c < ' ' && c != '\n' && c != '\t')) {
        report.add(line(at), strayCharacter(c));
      } else if ("([{".indexOf(c) >= 0 && depth == MAX_DEPTH) {
        report.add(line(at), "parentheses are nested more than " + MAX_DEPTH + " deep.");
      } else if ("([{".indexOf(c) >= 0) {
        opened[depth++] = at;
      } else if (")]}".indexOf(c) >= 0) {
        if (depth == 0 || "([{".indexOf(mask[opened[--depth]]) != ")]}".indexOf(c)) {
          report.add(line(at), "this \"" + c + "\" closes nothing.");
        }
        operators = depth == 0 ? 0 : operators;
      } else if (OPERATORS.indexOf(c) >= 0 && ++operators > MAX_OPERATORS) {
        report.add(
            line(at), "a condition has more than " + MAX_OPERATORS + " operator signs. Split it.");
      }
    }
    if (depth > 0 && report.count() == 0) {
      int open = opened[depth - 1];
      report.add(line(open), "this \"" + mask[open] + "\" is never closed.");
    }
  }

  private static String strayCharacter(char c) {
    if (c == '#') {
      return "\"#\" does not start a comment. Write // instead.";
    }
    return String.format(
        Locale.ROOT,
        "the character U+%04X is allowed only in quotes and comments. Use plain quotes and blanks.",
        (int) c);
  }

  private void removeAnnotations() {
    Matcher found = ANNOTATION.matcher(mask());
    int from = 0;
    while (found.find(from)) {
      boolean hasArgument = found.group(2) != null;
      from = hasArgument ? closing(found.end() - 1) + 1 : found.end();
      String argument = hasArgument ? new String(code, found.end(), from - 1 - found.end()) : "";
      annotations.add(
          new Annotation(found.group(1), argument.strip(), found.start(), line(found.start())));
      blank(found.start(), from);
    }
  }

  /** Drools would swap the quotes itself, and so end a string at a double quote inside it. */
  private void unifyQuotes(Report report) {
    for (int at = 0; at < code.length; at++) {
      if (mask[at] == '\'') {
        code[at] = '"';
        mask[at] = '"';
      } else if (mask[at] == '_' && code[at] == '"') {
        report.add(line(at), "only the text of an annotation can hold a double quote.");
      }
    }
  }

  private void blank(int from, int to) {
    for (int at = from; at < to; at++) {
      code[at] = code[at] == '\n' ? '\n' : ' ';
      mask[at] = code[at];
    }
  }
}
