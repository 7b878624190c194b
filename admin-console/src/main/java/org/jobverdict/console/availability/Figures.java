package org.jobverdict.console.availability;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.Words;
import org.jobverdict.console.incidents.Reasons;
import org.jspecify.annotations.Nullable;

/** Availability in a period, as docs/nodes.md defines it. Only a total has the two lists. */
public record Figures(
    @Nullable String partition,
    Instant from,
    Instant to,
    int nodes,
    @Nullable Double overallPercent,
    @Nullable Double scheduledPercent,
    long outages,
    long failures,
    @Nullable Double meanTimeToRepairSeconds,
    @Nullable Double meanTimeBetweenFailuresSeconds,
    long observedSeconds,
    long unavailableSeconds,
    long plannedSeconds,
    long unobservedSeconds,
    @Nullable Double withoutIncidentPercent,
    @Nullable List<Figures> partitions,
    @Nullable List<Cause> reasons) {

  /** The unavailable time that one reason explains. */
  public record Cause(
      String source,
      @Nullable String reason,
      long unavailableSeconds,
      @Nullable Double percent,
      long outages) {

    public String title(Reasons reasons) {
      if (reason == null) {
        return source.equals("maintenance") ? "Maintenance" : "No reason given";
      }
      return source.equals("incident") ? reasons.title(reason) : reason;
    }

    public String origin() {
      return switch (source) {
        case "incident" -> "Incident";
        case "unexplained" -> Words.UNKNOWN;
        default -> "Slurm";
      };
    }
  }

  /** With the two decimals in which availabilities differ, and never rounded up to 100. */
  public static String percent(@Nullable Double percent) {
    return percent == null
        ? Words.UNKNOWN
        : BigDecimal.valueOf(percent).setScale(2, RoundingMode.DOWN) + "\u00a0%";
  }

  public static String hours(long seconds) {
    return Words.number(seconds / 3600.0);
  }

  /** Some of its time as a percentage of the observed; null if none was. */
  @Nullable Double ofObserved(long seconds) {
    return observedSeconds == 0 ? null : 100.0 * seconds / observedSeconds;
  }

  public String unobservedShare() {
    return Words.percent(100.0 * unobservedSeconds / (observedSeconds + unobservedSeconds));
  }
}
