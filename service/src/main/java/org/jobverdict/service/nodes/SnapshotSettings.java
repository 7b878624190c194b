package org.jobverdict.service.nodes;

import java.time.Duration;
import org.jobverdict.service.settings.Section;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How long a raw snapshot is kept after it arrived. */
@Section("jobverdict.snapshots")
record SnapshotSettings(@DefaultValue("7d") Duration retention) {
  SnapshotSettings {
    if (retention.isNegative()) {
      throw new IllegalArgumentException("retention must not be negative");
    }
  }
}
