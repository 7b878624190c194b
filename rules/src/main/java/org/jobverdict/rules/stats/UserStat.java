package org.jobverdict.rules.stats;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a user's month, or of any other set of jobs. Sums are exact at any size.
 *
 * @param sums one for each {@link Sum}, in its order
 */
public record UserStat(List<BigDecimal> sums) {
  public static final UserStat NONE = of(sum -> BigDecimal.ZERO);

  private static final int DECIMALS = 6;
  private static final BigDecimal SECONDS_PER_HOUR = BigDecimal.valueOf(3600);

  public UserStat {
    if (sums.size() != Sum.values().length) {
      throw new IllegalArgumentException("one value is needed for each sum");
    }
    sums = sums.stream().map(BigDecimal::stripTrailingZeros).toList();
  }

  public static UserStat of(Function<Sum, BigDecimal> values) {
    return new UserStat(Arrays.stream(Sum.values()).map(values).toList());
  }

  @SuppressWarnings("EnumOrdinal") // A position in memory, which is never stored.
  public BigDecimal get(Sum sum) {
    return sums.get(sum.ordinal());
  }

  /** A sum of seconds in hours, to six decimals. */
  public BigDecimal hours(Sum seconds) {
    return get(seconds).divide(SECONDS_PER_HOUR, DECIMALS, RoundingMode.HALF_UP);
  }

  /**
   * The share of what was judged that was not inefficient, to six decimals; null if nothing was.
   */
  public @Nullable BigDecimal efficientPercent(Measure measure) {
    BigDecimal judged = get(measure.judged);
    return judged.signum() == 0
        ? null
        : judged
            .subtract(get(measure.inefficient))
            .movePointRight(2)
            .divide(judged, DECIMALS, RoundingMode.HALF_UP);
  }
}
