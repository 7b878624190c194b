package org.jobverdict.rules.verdict;

import java.math.BigDecimal;
import java.util.Collection;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV records. Null is an empty cell, numbers have no exponent, and text that a spreadsheet
 * would run as a formula gets an apostrophe in front.
 */
public final class Csv {
  private static final String FORMULA_STARTS = "=+-@";

  private Csv() {}

  /** One record, without a line break at its end. */
  public static String line(Collection<? extends @Nullable Object> values) {
    return CSVFormat.RFC4180.format(values.stream().map(Csv::cell).toArray());
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Double number) {
      return cell(BigDecimal.valueOf(number));
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    if (value instanceof String text) {
      String visible = text.stripLeading();
      boolean formula = !visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0;
      return formula || text.startsWith("\t") || text.startsWith("\r") ? "'" + text : text;
    }
    return value == null ? "" : value.toString();
  }
}
