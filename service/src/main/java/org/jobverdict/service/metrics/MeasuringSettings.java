package org.jobverdict.service.metrics;

import java.time.Duration;
import org.jobverdict.service.settings.RunningInterval;
import org.jobverdict.service.settings.Section;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/** How jobs are measured; docs/running-jobs.md says what each setting means. */
@Component
final class MeasuringSettings {
  private static final Duration LONGEST_WINDOW = Duration.ofDays(30);

  @Section("jobverdict.measuring")
  record Given(
      @DefaultValue("1h") Duration window,
      @DefaultValue("90") int windowCoveragePercent,
      @DefaultValue("5m") Duration freshFor,
      @DefaultValue("5m") Duration shortestStall,
      @DefaultValue("90d") Duration lookBack,
      @DefaultValue("4") int concurrency,
      @DefaultValue("2m") Duration timeout) {
    Given {
      atLeastASecond("fresh-for", freshFor);
      atLeastASecond("shortest-stall", shortestStall);
      atLeastASecond("timeout", timeout);
      if (!isWindow(window)) {
        throw new IllegalArgumentException("window must be between 1s and 30d");
      }
      if (windowCoveragePercent < 50 || windowCoveragePercent > 100) {
        throw new IllegalArgumentException("window-coverage-percent must be between 50 and 100");
      }
      if (concurrency < 1) {
        throw new IllegalArgumentException("concurrency must be at least 1");
      }
    }
  }

  private final Given given;
  private final Duration interval;

  MeasuringSettings(Given given, RunningInterval pace) {
    this.given = given;
    this.interval = pace.runningInterval();
  }

  Given given() {
    return given;
  }

  /** The longest pause between two measurements of a running job, or two tries of a source. */
  Duration interval() {
    return interval;
  }

  /** How far a running job's stored metrics may lag behind it. */
  Duration staleAfter() {
    return interval.plus(given.freshFor());
  }

  static boolean isWindow(Duration length) {
    return length.toSeconds() >= 1 && length.compareTo(LONGEST_WINDOW) <= 0;
  }

  private static void atLeastASecond(String name, Duration value) {
    if (value.toSeconds() < 1) {
      throw new IllegalArgumentException(name + " must be a time of at least 1s, such as 5m");
    }
  }
}
