package org.jobverdict.service.actions;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import org.jobverdict.service.settings.Section;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The limits on acting; docs/actions.md says what each means. */
@Section("jobverdict.actions")
record ActionSettings(
    @DefaultValue("10") int hourlyCap,
    @DefaultValue("10") int hourlyWarnings,
    @DefaultValue("50") int breakerPercent,
    @DefaultValue("5") int breakerJobs,
    @DefaultValue("2") double idlePercent,
    @DefaultValue("15m") Duration shortWindow) {

  ActionSettings {
    require(hourlyCap >= 0, "hourly-cap must not be negative");
    require(hourlyWarnings >= 1, "hourly-warnings must be at least 1");
    require(breakerPercent >= 1 && breakerPercent <= 100, "breaker-percent must be from 1 to 100");
    require(breakerJobs >= 1, "breaker-jobs must be at least 1");
    require(idlePercent > 0 && idlePercent < 100, "idle-percent must be between 0 and 100");
    require(
        shortWindow.toMinutes() >= 1 && shortWindow.toHours() < 24,
        "short-window must be a time of at least 1m and under 24h");
  }
}
