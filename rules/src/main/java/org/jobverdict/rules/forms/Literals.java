package org.jobverdict.rules.forms;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Writes values as DRL. The language has no escapes, so what quotes cannot hold is refused. */
final class Literals {
  private static final int PIECE_LENGTH = 72;

  private Literals() {}

  /** Makes 0 of -0, which is not equal to it once boxed. */
  static Double unsigned(double value) {
    return value + 0.0;
  }

  /** A number, true or false, a text or a list of those, as it stands in a condition. */
  static String value(Field field, Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(item -> value(field, item)).collect(joining(", ", "(", ")"));
    }
    if (value instanceof Double number) {
      double size = Math.abs(number);
      return size != 0 && (size < 1e-6 || size >= 1e15)
          ? number.toString()
          : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    if (value instanceof String text) {
      check(field, text, "");
      if (text.contains("\"")) {
        throw new InvalidFormException(field.key, "this text cannot hold a double quote.");
      }
      return '"' + text + '"';
    }
    return value.toString();
  }

  /** The text of an annotation, in pieces that are short and hold only one kind of quote. */
  static String prose(Field field, String text, String lineEnd) {
    check(field, text, "\n\t");
    List<String> pieces = new ArrayList<>();
    int start = 0;
    char held = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean quote = c == '"' || c == '\'';
      if ((quote && held != 0 && held != c)
          || (at - start >= PIECE_LENGTH && text.charAt(at - 1) == ' ')) {
        pieces.add(text.substring(start, at));
        start = at;
        held = 0;
      }
      held = quote ? c : held;
    }
    pieces.add(text.substring(start));
    return pieces.stream()
        .map(piece -> piece.contains("\"") ? "'" + piece + "'" : '"' + piece + '"')
        .map(piece -> piece.replace("\n", lineEnd))
        .collect(joining(lineEnd + Splices.INDENT.repeat(2) + "+ "));
  }

  private static void check(Field field, String text, String allowedControls) {
    for (int c : text.codePoints().toArray()) {
      if (c == '\\') {
        throw new InvalidFormException(
            field.key,
            "a rule cannot hold a backslash. In a regular expression, write [.] or [0-9].");
      }
      if ((Character.isISOControl(c) && allowedControls.indexOf(c) < 0)
          || Character.getType(c) == Character.SURROGATE) {
        throw new InvalidFormException(
            field.key,
            String.format(Locale.ROOT, "this text cannot hold the character U+%04X.", c));
      }
    }
  }
}
