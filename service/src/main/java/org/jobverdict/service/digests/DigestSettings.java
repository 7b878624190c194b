package org.jobverdict.service.digests;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.settings.Section;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** What is mailed when; docs/digests.md says what each setting means. */
@Section("jobverdict.digests")
record DigestSettings(
    @DefaultValue("false") boolean weekly,
    @DefaultValue("false") boolean monthly,
    @DefaultValue("true") boolean wasteReport,
    @DefaultValue("true") boolean suggestions,
    @DefaultValue List<String> clusters,
    @DefaultValue List<String> exemptUsers,
    @DefaultValue("UTC") ZoneId timezone,
    @DefaultValue("monday") DayOfWeek day,
    @DefaultValue("3") int dayOfMonth,
    @DefaultValue("9") int hour,
    @DefaultValue("2d") Duration patience,
    @DefaultValue("100") double floorCoreHours,
    @DefaultValue("10") double floorGpuHours,
    @DefaultValue("10") int listed,
    @DefaultValue("30m") Duration shortestRun,
    @DefaultValue("30s") Duration shortJob,
    @DefaultValue("85") double wholeNodePercent,
    @DefaultValue({"extra-cores-given", "io-bound-core"}) List<String> sparedTags,
    @DefaultValue Map<Habit, Limits> habits) {

  /** A habit's thresholds as a site gives them. Null keeps the default. */
  record Limits(
      @Nullable Boolean enabled,
      @Nullable Double amount,
      @Nullable Double percent,
      @Nullable Double sharePercent,
      @Nullable Integer top) {
    static final Limits DEFAULTS = new Limits(null, null, null, null, null);

    Limits {
      within("amount", amount, 0, Integer.MAX_VALUE);
      within("percent", percent, 0, 100);
      within("share-percent", sharePercent, 0, 100);
      within("top", top, 1, Integer.MAX_VALUE);
    }
  }

  /**
   * The mail about the time from {@code from} to before {@code to} may go from {@code due} until it
   * expires.
   */
  record Slot(Instant from, Instant to, Instant due, Instant expires) {}

  DigestSettings {
    // On the second, the month is over in every zone.
    within("day-of-month", dayOfMonth, 2, 28);
    within("hour", hour, 0, 23);
    within("floor-core-hours", floorCoreHours, 0, Integer.MAX_VALUE);
    within("floor-gpu-hours", floorGpuHours, 0, Integer.MAX_VALUE);
    within("listed", listed, 1, 100);
    within("whole-node-percent", wholeNodePercent, 0, 100);
    if (patience.toHours() < 1 || patience.compareTo(Duration.ofDays(6)) > 0) {
      throw new IllegalArgumentException("patience must be between 1h and 6d");
    }
    if (shortestRun.toSeconds() < 1 || shortJob.toSeconds() < 1) {
      throw new IllegalArgumentException(
          "shortest-run and short-job must be times of at least 1s, such as 5m");
    }
  }

  boolean covers(String cluster) {
    return clusters.isEmpty() || clusters.contains(cluster);
  }

  /** The latest week that has ended, whose mail may not be due yet. */
  Slot week(Instant now) {
    LocalDate last = LocalDate.ofInstant(now, timezone).with(TemporalAdjusters.previousOrSame(day));
    return slot(last.minusWeeks(1), last, timezone, last);
  }

  /** The latest month that has ended in the cluster's zone. */
  Slot month(Instant now, ZoneId zone) {
    LocalDate first = LocalDate.ofInstant(now, zone).withDayOfMonth(1);
    return slot(first.minusMonths(1), first, zone, first.withDayOfMonth(dayOfMonth));
  }

  private Slot slot(LocalDate from, LocalDate to, ZoneId zone, LocalDate mailed) {
    Instant due = mailed.atTime(hour, 0).atZone(timezone).toInstant();
    return new Slot(
        from.atStartOfDay(zone).toInstant(),
        to.atStartOfDay(zone).toInstant(),
        due,
        due.plus(patience));
  }

  private static void within(String name, @Nullable Number value, int least, int most) {
    if (value != null && !(value.doubleValue() >= least && value.doubleValue() <= most)) {
      throw new IllegalArgumentException(name + " must be between " + least + " and " + most);
    }
  }
}
