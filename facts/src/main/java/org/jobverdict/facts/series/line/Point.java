package org.jobverdict.facts.series.line;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/**
 * One line. The maps are not copied, since a point lives for microseconds.
 *
 * @param fields each value as it was written; most are never asked for, so none is parsed before
 * @param time in the unit that the sender chose; null if it gave none
 */
public record Point(
    String measurement, Map<String, String> tags, Map<String, String> fields, @Nullable Long time) {

  /** Null if the field is absent, NaN unless it is a number. A boolean is 0 or 1. */
  public @Nullable Double number(String field) {
    String text = fields.get(field);
    if (text == null) {
      return null;
    }
    return switch (text) {
      case "t", "T", "true", "True", "TRUE" -> 1.0;
      case "f", "F", "false", "False", "FALSE" -> 0.0;
      default -> parse(text);
    };
  }

  private static double parse(String text) {
    boolean whole = text.endsWith("i") || text.endsWith("u");
    String digits = whole ? text.substring(0, text.length() - 1) : text;
    // Java would also take 1d, 0x1p3 and Infinity.
    for (int i = 0; i < digits.length(); i++) {
      char c = digits.charAt(i);
      if ((c < '0' || c > '9') && (whole ? c != '-' : ".eE+-".indexOf(c) < 0)) {
        return Double.NaN;
      }
    }
    try {
      return NumberInput.parseDouble(digits, true);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
