package org.jobverdict.console.jobs;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.MetricUnits;
import org.jspecify.annotations.Nullable;

/** Metrics in their own units. */
public final class Units {

  private Units() {}

  public static String show(String metric, @Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      return Words.UNKNOWN;
    }
    String unit = MetricUnits.of(metric);
    return switch (unit) {
      case "%" -> Words.percent(value);
      case "s" -> Words.duration(value);
      case "bytes", "bytes/s", "bytes/h" ->
          (value < 0 ? "-" : "") + Words.bytes(Math.abs(value)) + unit.substring("bytes".length());
      // Ratios lie near 1, where one decimal would hide which side of a threshold they are on.
      case "" ->
          Math.abs(value) < 100
              ? BigDecimal.valueOf(value)
                  .round(new MathContext(3))
                  .stripTrailingZeros()
                  .toPlainString()
              : Words.number(value);
      case "/s" -> Words.number(value) + unit;
      default -> Words.number(value) + "\u00a0" + unit;
    };
  }

  /** With "at most" where only a bound is known. */
  public static String show(String metric, double value, boolean atMost) {
    return (atMost && value > 0 ? "at most " : "") + show(metric, value);
  }
}
