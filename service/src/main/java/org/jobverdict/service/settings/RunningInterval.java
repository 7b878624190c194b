package org.jobverdict.service.settings;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How often running jobs are measured, judged and held against the policies. */
@Section("jobverdict.evaluations")
public record RunningInterval(@DefaultValue("10m") Duration runningInterval) {
  public RunningInterval {
    require(
        runningInterval.toSeconds() >= 1 && runningInterval.toHours() <= 24,
        "running-interval must be a time from 1s to 1d");
  }
}
