package org.jobverdict.service.series;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jobverdict.service.settings.Section;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The tiers.
 *
 * @param coarseRetention null for ever
 * @param rollUpAfter how long an hour that is over must have had no write
 */
@Section("jobverdict.series")
record StoreSettings(
    @DefaultValue("21d") @DurationUnit(ChronoUnit.DAYS) Duration rawRetention,
    @DefaultValue("1m") @DurationUnit(ChronoUnit.SECONDS) Duration fineStep,
    @DefaultValue("92d") @DurationUnit(ChronoUnit.DAYS) Duration fineRetention,
    @DefaultValue("10m") @DurationUnit(ChronoUnit.SECONDS) Duration coarseStep,
    @DurationUnit(ChronoUnit.DAYS) @Nullable Duration coarseRetention,
    @DefaultValue("1m") @DurationUnit(ChronoUnit.SECONDS) Duration rollUpAfter) {

  StoreSettings {
    if (!dividesAnHour(fineStep)
        || !dividesAnHour(coarseStep)
        || fineStep.compareTo(coarseStep) >= 0) {
      throw new IllegalArgumentException(
          "fine-step and coarse-step must be whole seconds that divide an hour, and fine-step the shorter");
    }
    if (rawRetention.toHours() < 1
        || fineRetention.compareTo(rawRetention) < 0
        || (coarseRetention != null && coarseRetention.compareTo(fineRetention) < 0)) {
      throw new IllegalArgumentException(
          "raw-retention must be at least 1h, fine-retention no shorter, and coarse-retention no shorter than that");
    }
    if (rollUpAfter.isNegative()) {
      throw new IllegalArgumentException("roll-up-after must not be negative");
    }
  }

  private static boolean dividesAnHour(Duration step) {
    return step.toSeconds() >= 1 && step.toNanosPart() == 0 && Hour.SECONDS % step.toSeconds() == 0;
  }

  /** In seconds; 0 for readings. */
  int step(Tier tier) {
    return switch (tier) {
      case RAW -> 0;
      case FINE -> (int) fineStep.toSeconds();
      case COARSE -> (int) coarseStep.toSeconds();
    };
  }

  @Nullable Duration retention(Tier tier) {
    return switch (tier) {
      case RAW -> rawRetention;
      case FINE -> fineRetention;
      case COARSE -> coarseRetention;
    };
  }
}
