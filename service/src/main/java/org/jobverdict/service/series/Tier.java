package org.jobverdict.service.series;

import java.time.Duration;

/** The partitioned tables, finest first. A partition ends with one of the tier before it. */
enum Tier {
  RAW("series_raw", 1),
  FINE("series_fine", 7),
  COARSE("series_coarse", 91);

  final String table;
  final long partitionSeconds;

  Tier(String table, int partitionDays) {
    this.table = table;
    partitionSeconds = Duration.ofDays(partitionDays).toSeconds();
  }
}
