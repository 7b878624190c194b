package org.jobverdict.service.series;

import org.jobverdict.service.TestService;
import org.springframework.boot.SpringApplication;

/** A service whose rules and tiers the tests may change, and which rolls nothing up by itself. */
final class OwnSite {
  static final TestService SERVICE =
      TestService.start(
          "jobverdict.series.roll-up-after=1h",
          "jobverdict.clusters.mapped.series.metrics[0].name=inlet",
          "jobverdict.clusters.mapped.series.metrics[0].measurement=temp");

  static {
    SpringApplication.getShutdownHandlers().add(SERVICE::close);
  }

  private OwnSite() {}
}
