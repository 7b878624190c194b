package org.jobverdict.facts.job;

import org.jspecify.annotations.Nullable;

/** Records say "not known" with null, and facts with NaN. */
public final class Known {
  private Known() {}

  public static <T> @Nullable T first(@Nullable T preferred, @Nullable T other) {
    return preferred != null ? preferred : other;
  }

  public static double orNaN(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }

  public static double orElse(double preferred, double other) {
    return Double.isNaN(preferred) ? other : preferred;
  }

  public static @Nullable Long whole(double value) {
    return Double.isNaN(value) ? null : Math.round(value);
  }

  public static @Nullable Integer count(double value) {
    return Double.isNaN(value) ? null : (int) value;
  }
}
